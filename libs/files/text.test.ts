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
