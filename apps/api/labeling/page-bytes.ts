/** No string can hold this, since the quotes in a JSON string are escaped. */
const MEMBER = '"conversation":';

const bytesByConversation = new WeakMap<object, Buffer>();

function conversationBytes(messages: object): Buffer {
  const bytes = bytesByConversation.get(messages) ?? Buffer.from(MEMBER + JSON.stringify(messages));
  bytesByConversation.set(messages, bytes);
  return bytes;
}

/** A page as JSON. Conversations are most of it and come up again and again, so theirs is kept. */
export function pageBytes(page: object): Buffer {
  const conversations: Buffer[] = [];
  const outline = JSON.stringify(page, (name, value: unknown) => {
    if (name !== 'conversation' || !Array.isArray(value)) {
      return value;
    }
    conversations.push(conversationBytes(value));
    return 0;
  });

  const pieces: Buffer[] = [];
  for (const text of outline.split(`${MEMBER}0`)) {
    pieces.push(Buffer.from(text), ...conversations.splice(0, 1));
  }
  return Buffer.concat(pieces);
}
