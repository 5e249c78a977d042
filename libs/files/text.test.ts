import { decodeText } from '#libs/files';

async function decode(...chunks) {
  let text = '';
  for await (const piece of decodeText(chunks)) {
    text += piece;
  }
  return text;
}

test('a byte order mark chooses the encoding and is not part of the text', async () => {
  expect(await decode(Buffer.from('\ufeffZoë 東京'))).toBe('Zoë 東京');
  expect(await decode(Buffer.from('\ufeffZoë 東京', 'utf16le'))).toBe('Zoë 東京');
});

test('a character may straddle two chunks', async () => {
  const bytes = Buffer.from('Porto 東');
  expect(await decode(bytes.subarray(0, 7), bytes.subarray(7))).toBe('Porto 東');
});

test('bytes of another encoding are refused, not replaced', async () => {
  await expect(decode(Buffer.from('Zoë moved', 'latin1'))).rejects.toThrow('not UTF-8');
});

test('the byte order mark may arrive one byte at a time', async () => {
  const bytes = [...Buffer.from('\ufeffZoë', 'utf16le')].map((byte) => Buffer.of(byte));
  expect(await decode(Buffer.of(), ...bytes)).toBe('Zoë');
  expect(await decode(Buffer.from('a'))).toBe('a');
  expect(await decode()).toBe('');
});

test.each(['{"id":1}', '{"id":"Zoë"}'])('UTF-16 without its mark is named: %s', async (text) => {
  const bytes = Buffer.from(text, 'utf16le');
  await expect(decode(bytes)).rejects.toThrow('UTF-16 without a byte order mark');
  await expect(decode(bytes.swap16())).rejects.toThrow('UTF-16 without a byte order mark');
});
