import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { EventStoreDbDouble } from '../stores/eventstoredb-double.js';
import { openGate } from '../stores/gate.js';
import { eventually } from '../stores/support.js';

async function faultyDouble() {
  const double = await EventStoreDbDouble.start();
  return {
    url: double.url,
    async cutAppend({ stored }) {
      double.failNextAppend(stored ? 'cut after storing' : 'cut before storing');
      await eventually(() => expect(double.pendingFaults).toBe(0));
    },
    down: () => double.down(),
    up: () => double.up(),
    stop: () => double.stop(),
  };
}

/** A route to a server, through a port that can lose its traffic. */
export async function faultyRoute(address) {
  const url = new URL(address);
  const [host, port] = [url.hostname, Number(url.port || 2113)];
  let losing = null;

  const gate = await openGate((client) => {
    const server = connect({ host, port, noDelay: true });
    server.on('error', () => {}).on('close', () => client.destroy());
    client.on('close', () => server.destroy());
    client.on('data', (bytes) => losing === 'requests' || server.write(bytes));
    server.on('data', (bytes) => losing === 'replies' || client.write(bytes));
  });
  url.host = `127.0.0.1:${gate.port}`;

  return {
    url: url.href,
    async cutAppend({ stored }) {
      losing = stored ? 'replies' : 'requests';
      await sleep(200);
      gate.cut();
      losing = null;
    },
    down: gate.down,
    up: gate.up,
    stop: gate.down,
  };
}

/** The EventStoreDB at EVENTSTORE_URL, or else the test double. */
export function startFaultyEventStore() {
  const { EVENTSTORE_URL } = process.env;
  return EVENTSTORE_URL ? faultyRoute(EVENTSTORE_URL) : faultyDouble();
}
