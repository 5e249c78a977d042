import { sumBy } from 'es-toolkit/math';
import { pageNamed } from '#libs/protocol';
import { LABELERS, largeWorkspace } from '../support/large-workspace.js';
import { label } from '../support/load.js';
import { count } from '../support/rows.js';
import { againstUsualRate, CROWD, steady, usualCycles } from './labeling.js';

const GROUPS = [1, 2, 3];

/** Tiebreaks of earlier groups come up among a group's tasks, but must stay a minority. */
function checkGroup({ cyclesByKind }, group) {
  const lead = sumBy([...cyclesByKind], ([kind, cycles]) =>
    pageNamed(kind).group === group ? cycles : -cycles,
  );
  if (lead <= 0) {
    throw new Error(`Most of the tasks that were timed are not of serving group ${group}.`);
  }
}

function steadyRun(service, labelers, group) {
  const cycles = usualCycles(service.bench);
  return steady(async () => {
    const result = await label(service, labelers, { cycles, countsErrors: true });
    checkGroup(result, group);
    return result;
  });
}

async function crowdRun(service, labelers) {
  const guests = await service.addLabelers(CROWD - LABELERS);
  const result = await steadyRun(service, [...labelers, ...guests], GROUPS.at(-1));
  for (const { id } of guests) {
    await service.post(`/api/people/${id}/away`);
  }
  return result;
}

export async function largeBatch(bench) {
  const workspace = await largeWorkspace(bench);
  const work = `Labeling in ${count(workspace.pairs)} pairs`;
  const rows = [];

  for (const group of GROUPS) {
    const result = await steadyRun(await workspace.serviceAt(group), workspace.labelers, group);
    rows.push(await againstUsualRate(bench, `${work}, group ${group}`, result));
  }

  const crowd = await crowdRun(await workspace.serviceAt(GROUPS.at(-1)), workspace.labelers);
  return [...rows, await againstUsualRate(bench, `${work}, ${CROWD} labelers`, crowd)];
}
