export { Auditor } from './auditor.js';
export { AUDIT_RULES, type AuditRule, type Breach, RESOLUTION_RULES } from './breach.js';
