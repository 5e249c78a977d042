import type { ReactNode } from 'react';

/** Chinese, Japanese and Korean share characters that each draws in its own way. */
function languageOf(text: string): string | undefined {
  if (/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text)) {
    return 'ja';
  }
  return /\p{Script=Hangul}/u.test(text) ? 'ko' : undefined;
}

/** Somebody's words, as written: with their line breaks, and in their own direction. */
export function Text({ text, children = text }: { text: string; children?: ReactNode }) {
  return (
    <p className="text" dir="auto" lang={languageOf(text)}>
      {children}
    </p>
  );
}
