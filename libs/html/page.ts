import { BASE_STYLES } from './styles.js';
import { type Content, html, trustedHtml } from './template.js';

/** No script runs and nothing is fetched, whatever the page holds. */
export const PAGE_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

export interface Page {
  title: string;
  body: Content;
  /** The program's own CSS, after the shared styles. Never users' text. */
  styles?: string;
}

/** One self-contained HTML file, for light and dark screens and for print. */
export function page({ title, body, styles = '' }: Page): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${PAGE_POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${trustedHtml(`<style>${BASE_STYLES}${styles}</style>`)}
      </head>
      <body>
        <main>${body}</main>
      </body>
    </html>`.markup;
}
