import type { Answer } from './page.js';

const DRAFT_PREFIX = 'falinks.draft.';
const DRAFT_LIFE_MS = 30 * 24 * 60 * 60 * 1000;

interface SavedDraft {
  savedMs: number;
  draft: Partial<Answer>;
}

function readDraft(key: string): SavedDraft | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null') as SavedDraft | null;
  } catch {
    return null;
  }
}

function write(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
  } catch {
    // Storage is full. The form still holds the draft, and labeling must go on.
  }
}

/** Drafts of tasks that never came back would otherwise stay for ever. */
export function dropOldDrafts(): void {
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(DRAFT_PREFIX))) {
    if (Date.now() - (readDraft(key)?.savedMs ?? 0) > DRAFT_LIFE_MS) {
      localStorage.removeItem(key);
    }
  }
}

/** What this browser keeps for one person: their drafts and their lease's id. Never a task's text. */
export class Notebook {
  constructor(private readonly person: string) {}

  draftFor(lease: string): Partial<Answer> {
    return readDraft(this.draftKey(lease))?.draft ?? {};
  }

  saveDraft(lease: string, draft: Partial<Answer>): void {
    write(this.draftKey(lease), JSON.stringify({ savedMs: Date.now(), draft }));
  }

  dropDraft(lease: string): void {
    localStorage.removeItem(this.draftKey(lease));
  }

  get heldLease(): string | null {
    return localStorage.getItem(`falinks.lease.${this.person}`) || null;
  }

  set heldLease(lease: string | null) {
    write(`falinks.lease.${this.person}`, lease ?? '');
  }

  private draftKey(lease: string): string {
    return `${DRAFT_PREFIX}${this.person}.${lease}`;
  }
}
