/** A page ends with the record that reaches either limit. */
export const PAGE_RECORDS = 1_000;
export const PAGE_BYTES = 512 * 1024;

/** The pause before a subscription tries again after a lost connection. */
export const RESUME_DELAY_MS = 200;
