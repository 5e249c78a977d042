import shared from '@eventstore/db-client/generated/shared_pb.js';
import streams from '@eventstore/db-client/generated/streams_pb.js';

const { AppendResp, ReadResp } = streams;

export const nameIn = (options) =>
  Buffer.from(options.getStreamIdentifier().getStreamName_asU8()).toString();

function identifierOf(name: string) {
  return new shared.StreamIdentifier().setStreamName(Buffer.from(name).toString('base64'));
}

export function eventMessage(name: string, revision: number, proposed) {
  const event = new ReadResp.ReadEvent.RecordedEvent()
    .setId(proposed.getId())
    .setStreamIdentifier(identifierOf(name))
    .setStreamRevision(String(revision))
    .setData(proposed.getData_asU8())
    .setCustomMetadata(proposed.getCustomMetadata_asU8());

  proposed.getMetadataMap().forEach((value, key) => event.getMetadataMap().set(key, value));

  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(event));
}

export function notFoundMessage(name: string) {
  const notFound = new ReadResp.StreamNotFound().setStreamIdentifier(identifierOf(name));
  return new ReadResp().setStreamNotFound(notFound);
}

export function confirmationMessage() {
  return new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation());
}

export function successMessage(revision: number) {
  return new AppendResp().setSuccess(new AppendResp.Success().setCurrentRevision(String(revision)));
}

export function wrongRevisionMessage() {
  return new AppendResp().setWrongExpectedVersion(new AppendResp.WrongExpectedVersion());
}
