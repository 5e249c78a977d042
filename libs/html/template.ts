/** Markup that is safe to place in a page as it stands. */
export class Html {
  constructor(readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

/** Null, undefined and false leave no trace, so that a part can be conditional. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Html) {
    return content.markup;
  }
  if (content === null || content === undefined || content === false) {
    return '';
  }
  if (typeof content === 'object') {
    return content.map(render).join('');
  }
  return String(content).replace(/[&<>"'\0]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template whose values stay text, between tags and in quoted attributes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part + render(values[index])).join(''));
}

/** Marks markup that a program made, such as a plot's SVG, as safe. Never for users' text. */
export function trustedHtml(markup: string): Html {
  return new Html(markup);
}
