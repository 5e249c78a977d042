import { type Command, Option } from 'commander';
import type { Schemas } from '#libs/client';
import {
  type CallOptions,
  connect,
  isSameName,
  listPeople,
  nameAndId,
  pickPerson,
} from '../../service/index.js';
import { printResult } from '../../terminal/output.js';
import { table } from '../../terminal/table.js';
import { minute, presenceOf } from '../../terminal/words.js';

type Person = Schemas['Person'];

export const PERSON_HELP = "the person's id or name";

function printInvitation(
  headline: string,
  invitation: Schemas['Invitation'],
  options: CallOptions,
) {
  printResult(invitation, options, ({ token, invite_url }) =>
    [
      headline,
      `  Link:  ${invite_url}`,
      `  Token: ${token}`,
      'Send it to them alone. It is not shown again.',
    ].join('\n'),
  );
}

/** Somebody added again would start with no exposure, and be served as blind what they have seen. */
function checkNameIsNew(name: string, people: Person[]): void {
  const namesakes = people.filter((person) => isSameName(person.name, name));
  const known = namesakes.find(({ active }) => active) ?? namesakes[0];
  if (!known) {
    return;
  }

  const remedy = known.active
    ? `is already here. For a new link, run "falinks people token ${known.id}".`
    : `is deactivated. To bring them back, run "falinks people reactivate ${known.id}".`;
  throw new Error(`${nameAndId(known)} ${remedy} If this is another person, add --namesake.`);
}

type AddOptions = CallOptions & Pick<Person, 'role'> & { namesake?: boolean };

async function add(name: string, options: AddOptions): Promise<void> {
  const { role } = options;
  const api = await connect(options);
  if (!options.namesake) {
    checkNameIsNew(name, await listPeople(api));
  }

  const invitation = await api.post('/api/people', { body: { name, role } });
  printInvitation(`Added the ${role} ${nameAndId({ ...invitation, name })}.`, invitation, options);
}

async function list(options: CallOptions): Promise<void> {
  printResult(await listPeople(await connect(options)), options, (people) =>
    people.length === 0
      ? 'There is nobody yet. Add a labeler with "falinks people add NAME".'
      : table(people, {
          Id: ({ id }) => id,
          Role: ({ role }) => role,
          Status: presenceOf,
          Added: ({ added_at }) => minute(added_at),
          Name: ({ name }) => name,
        }),
  );
}

function issuingToken(route: 'token' | 'reactivate', outcome: string) {
  return async (words: string, options: CallOptions): Promise<void> => {
    const api = await connect(options);
    const person = await pickPerson(api, words);
    const params = { path: { id: person.id } };
    const invitation = await api.post(`/api/people/{id}/${route}`, { params });
    printInvitation(`${nameAndId(person)} ${outcome}`, invitation, options);
  };
}

function changingPresence(route: 'deactivate' | 'away', outcome: string) {
  return async (words: string, options: CallOptions): Promise<void> => {
    const api = await connect(options);
    const person = await pickPerson(api, words);
    const params = { path: { id: person.id } };
    const done = await api.post(`/api/people/{id}/${route}`, { params });
    printResult({ ...done, id: person.id }, options, () => `${nameAndId(person)} ${outcome}`);
  };
}

export function defineRoster(people: Command): void {
  people
    .command('add')
    .description('add a person, and print their sign-in link')
    .argument('<name>', 'their name, in quotes if it has spaces')
    .addOption(
      new Option('--role <role>', 'an auditor may only read')
        .choices(['labeler', 'operator', 'auditor'])
        .default('labeler'),
    )
    .option('--namesake', 'this is another person than the one who already has the name')
    .action(add);
  people.command('list').description('list everybody').action(list);
  people
    .command('deactivate')
    .description("revoke a person's token and lease; their answers and exposure stay")
    .argument('<person>', PERSON_HELP)
    .action(changingPresence('deactivate', 'is deactivated. Their answers and exposure stay.'));
  people
    .command('reactivate')
    .description('bring a person back, with a new token')
    .argument('<person>', PERSON_HELP)
    .action(issuingToken('reactivate', 'is active, with a new token.'));
  people
    .command('away')
    .description('stop waiting for a labeler, until their next request')
    .argument('<person>', PERSON_HELP)
    .action(changingPresence('away', 'is not waited for, until their next request.'));
  people
    .command('token')
    .description("replace a person's token; the old one stops working")
    .argument('<person>', PERSON_HELP)
    .action(issuingToken('token', 'has a new token. The old one no longer works.'));
}
