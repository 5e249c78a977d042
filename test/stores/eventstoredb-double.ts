import service from '@eventstore/db-client/generated/streams_grpc_pb.js';
import grpc from '@grpc/grpc-js';

import {
  confirmationMessage,
  eventMessage,
  nameIn,
  notFoundMessage,
  successMessage,
  wrongRevisionMessage,
} from './eventstoredb-messages.js';
import { openGate } from './gate.js';

const MAX_APPEND_BYTES = 1024 * 1024;
const BACKWARDS = 1;

export type AppendFault =
  'cut before storing' | 'cut after storing' | 'hang' | 'hang after storing';

/** Each strikes a forward read after `afterEvents` events. */
export interface ReadFault {
  kind: 'hang' | 'end cleanly' | 'cut';
  afterEvents: number;
}

interface Options {
  /** PEM files. Without them the double speaks plain HTTP/2. */
  tls?: { key: Buffer; certificate: Buffer };
  /** The `user:password` that every call must bring. */
  credentials?: string;
}

function sizeOf(event) {
  const type = event.getMetadataMap().get('type');
  return event.getData_asU8().length + event.getCustomMetadata_asU8().length + 2 * type.length;
}

function failure(code: number, exception?: string) {
  const metadata = new grpc.Metadata();
  if (exception) {
    metadata.set('exception', exception);
  }

  return { code, metadata, details: exception ?? grpc.status[code] };
}

/**
 * Not EventStoreDB: an in-memory stand-in for the two gRPC calls that the adapter uses, which the
 * real client can talk to from any process. Its streams outlast `down` and `up`.
 */
export class EventStoreDbDouble {
  private readonly streams = new Map();
  private readonly subscriptions = new Set<{ name: string; from: number; call }>();
  private readonly appendFaults: AppendFault[] = [];
  private readonly readFaults: ReadFault[] = [];
  private readonly server = new grpc.Server();
  private gate;

  private constructor(private readonly options: Options) {}

  static async start(options: Options = {}) {
    const double = new EventStoreDbDouble(options);
    await double.listen();
    return double;
  }

  get port(): number {
    return this.gate.port;
  }

  /** For a double without TLS. */
  get url() {
    return `esdb://127.0.0.1:${this.port}?tls=false`;
  }

  /** How many injected faults have not struck yet. */
  get pendingFaults() {
    return this.appendFaults.length + this.readFaults.length;
  }

  failNextAppend(fault: AppendFault) {
    this.appendFaults.push(fault);
  }

  failNextRead(fault: ReadFault) {
    this.readFaults.push(fault);
  }

  endSubscriptionsCleanly() {
    this.subscriptions.forEach(({ call }) => call.end());
    this.subscriptions.clear();
  }

  cutConnections() {
    this.gate.cut();
  }

  async down() {
    await this.gate.down();
  }

  async up() {
    await this.gate.up();
  }

  async stop() {
    await this.down();
    this.server.forceShutdown();
  }

  private async listen() {
    const { tls } = this.options;
    const security = tls
      ? grpc.ServerCredentials.createSsl(null, [
          { private_key: tls.key, cert_chain: tls.certificate },
        ])
      : grpc.ServerCredentials.createInsecure();

    const { append, read } = service.StreamsService;
    this.server.addService(
      { append, read },
      {
        append: (call, respond) => this.receiveAppend(call, respond),
        read: (call) => this.read(call),
      },
    );

    const injector = this.server.createConnectionInjector(security);
    this.gate = await openGate((socket) => injector.injectConnection(socket));
  }

  private admits(call) {
    const { credentials } = this.options;
    const [header] = call.metadata.get('authorization');

    return !credentials || header === `Basic ${Buffer.from(credentials).toString('base64')}`;
  }

  private receiveAppend(call, respond) {
    if (!this.admits(call)) {
      return respond(failure(grpc.status.UNAUTHENTICATED));
    }

    const messages = [];
    call.on('data', (message) => messages.push(message));

    // A call that is cut off ends too, and says so only a moment later.
    call.on('end', () => setImmediate(() => call.cancelled || this.append(messages, respond)));
  }

  private append([header, ...messages], respond) {
    const events = messages.map((message) => message.getProposedMessage());
    if (events.reduce((sum, event) => sum + sizeOf(event), 0) > MAX_APPEND_BYTES) {
      return respond(failure(grpc.status.INVALID_ARGUMENT, 'maximum-append-size-exceeded'));
    }

    const fault = this.appendFaults.shift();
    if (!fault) {
      return respond(null, this.store(header.getOptions(), events));
    }

    if (fault.endsWith('after storing')) {
      this.store(header.getOptions(), events);
    }

    if (fault.startsWith('cut')) {
      this.cutConnections();
    }
  }

  private store(options, events) {
    const name = nameIn(options);
    const stored = this.streams.get(name) ?? [];
    const first = options.hasNoStream() ? 0 : Number(options.getRevision()) + 1;
    const idOf = (event) => event?.getId().getString();

    if (first === stored.length) {
      this.streams.set(name, stored);
      events.forEach((event) => this.publish(name, stored.push(event) - 1, event));
    }

    // As on the server, a repeat is known by its ids alone.
    const isThere = events.every((event, index) => idOf(stored[first + index]) === idOf(event));
    return isThere ? successMessage(first + events.length - 1) : wrongRevisionMessage();
  }

  private publish(name: string, revision: number, event) {
    for (const subscription of this.subscriptions) {
      if (subscription.name === name && revision >= subscription.from) {
        subscription.call.write(eventMessage(name, revision, event));
      }
    }
  }

  private read(call) {
    if (!this.admits(call)) {
      return call.emit('error', failure(grpc.status.UNAUTHENTICATED));
    }

    const options = call.request.getOptions();
    const name = nameIn(options.getStream());
    const stored = this.streams.get(name) ?? [];
    const revision = options.getStream().hasRevision() && Number(options.getStream().getRevision());

    if (options.hasSubscription()) {
      // A subscription starts after the given revision, a read at it.
      this.subscribe(call, name, revision === false ? 0 : revision + 1);
    } else if (stored.length === 0) {
      call.write(notFoundMessage(name));
      call.end();
    } else if (options.getReadDirection() === BACKWARDS) {
      this.send(call, name, stored.length - 1, 1);
      call.end();
    } else {
      this.readForwards(call, name, Number(revision), Number(options.getCount()));
    }
  }

  private send(call, name: string, from: number, count: number) {
    const events = this.streams.get(name)?.slice(from, from + count) ?? [];
    events.forEach((event, index) => call.write(eventMessage(name, from + index, event)));
  }

  private subscribe(call, name: string, from: number) {
    const subscription = { name, from, call };

    call.write(confirmationMessage());
    this.send(call, name, from, Infinity);
    this.subscriptions.add(subscription);
    call.on('cancelled', () => this.subscriptions.delete(subscription));
  }

  private readForwards(call, name: string, from: number, count: number) {
    const fault = this.readFaults.shift();
    this.send(call, name, from, Math.min(count, fault?.afterEvents ?? count));

    if (fault?.kind === 'cut') {
      setImmediate(() => this.cutConnections());
    } else if (fault?.kind !== 'hang') {
      call.end();
    }
  }
}
