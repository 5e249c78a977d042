import { createContext, type ReactNode, use } from 'react';

export const IsOperator = createContext(false);

/** Hides what an auditor's token would be refused. */
export function ForOperators({ children }: { children: ReactNode }) {
  return use(IsOperator) && children;
}
