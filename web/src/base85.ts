// Bytes as text, at five characters for four. Base 64 would make the page a fifteenth larger.
// The digits run from `(` to `}` without `<`, so no text can end its element. The last group is padded with zeros.

const FIRST = 40;
const LESS_THAN = 60;

export function encode(bytes: Uint8Array): string {
  const padded = new Uint8Array(4 * Math.ceil(bytes.length / 4));
  padded.set(bytes);
  const codes = new Uint8Array((padded.length / 4) * 5);
  const words = new DataView(padded.buffer);
  for (let at = 0; at < codes.length; at++) {
    const code = FIRST + (Math.floor(words.getUint32(4 * Math.floor(at / 5)) / 85 ** (4 - (at % 5))) % 85);
    codes[at] = code < LESS_THAN ? code : code + 1;
  }
  return `${padded.length - bytes.length}${new TextDecoder().decode(codes)}`;
}

/** The first character counts the padding. */
export function decode(text: string): Uint8Array<ArrayBuffer> {
  const codes = new TextEncoder().encode(text).subarray(1);
  const words = new DataView(new ArrayBuffer((codes.length / 5) * 4));
  for (let at = 0, offset = 0; at < codes.length; offset += 4) {
    let word = 0;
    for (const end = at + 5; at < end; at++) {
      word = (Math.imul(word, 85) + codes[at] - FIRST - (codes[at] > LESS_THAN ? 1 : 0)) | 0;
    }
    words.setInt32(offset, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - Number(text[0]));
}
