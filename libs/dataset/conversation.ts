import { conversationIdentity, type Message } from '#libs/protocol';
import type { Fields } from './fields.js';
import type { ConversationRecord } from './records.js';
import { datingOf } from './timestamps.js';

const SPEAKER_NAMES = ['speaker', 'peer_id', 'role'] as const;
const TEXT_NAMES = ['text', 'content'] as const;
const TIMESTAMP_NAMES = ['timestamp', 'created_at'] as const;

function readText(message: Fields, name: string): string | null {
  if (message.raw(name) == null) {
    return message.fault(name, 'is missing');
  }
  if (!Array.isArray(message.raw(name))) {
    return message.text(name);
  }
  // Chat APIs write content as a list of parts.
  const parts = message.list(name, (items, position) => {
    const part = items.require(position).object(position);
    return part && readText(part, 'text');
  });
  return parts && parts.join('\n');
}

function readMessage(messages: Fields, position: number): Message {
  const message = messages.require(position).object(position);
  if (!message) {
    return { speaker: '', text: '', timestamp: null };
  }

  const speaker = message.alias(SPEAKER_NAMES);
  const text = message.alias(TEXT_NAMES);
  const timestamp = message.alias(TIMESTAMP_NAMES);
  message.keepUnknown([speaker, text, timestamp]);
  return {
    speaker: message.require(speaker).label(speaker) ?? '',
    text: readText(message, text) ?? '',
    timestamp: message.label(timestamp),
  };
}

export function readConversation(record: Fields): ConversationRecord {
  const id = record.require('id').id('id') ?? '';
  const listed = record.require('messages').list('messages', readMessage);
  if (listed?.length === 0) {
    record.fault('messages', 'is empty');
  }
  record.keepUnknown(['type', 'id', 'messages']);

  const messages = listed ?? [];
  const identity = conversationIdentity(messages);
  return { type: 'conversation', id, identity, dating: datingOf(messages), messages };
}
