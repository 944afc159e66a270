// A user of the npm package. scripts/check/npm.py type-checks this against the installed package, and runs it.

import { CommandError, DisconnectedError, connect, start } from "sowflip";
import type { Client, Engine } from "sowflip";

const client: Client = await connect();
await client.ask("setoption depth 2");
await client.ask("setoption info on");
for (const variant of ["othello6", "oware", "kalah"]) {
  await client.ask(`newgame ${variant}`);
  const legal: string[] = (await client.ask("legal")).split(" ");
  const infos: string[] = [];
  const move: string = await client.ask("genmove", (text) => infos.push(text));
  if (!legal.includes(move) || infos.length === 0) throw new Error(`${variant}: ${move} after ${infos}`);
}

const refusal: unknown = await client.ask("play z9").catch((error) => error);
if (!(refusal instanceof CommandError)) throw new Error(`an illegal move gave ${refusal}`);
client.close();
const afterTheEnd: unknown = await client.ask("state").catch((error) => error);
if (!(afterTheEnd instanceof DisconnectedError)) throw new Error(`a closed engine gave ${afterTheEnd}`);

/** Is never called. It shows that the types refuse misuse. */
export async function misuse(engine: Engine) {
  // @ts-expect-error `onLine` is required.
  await start({});
  // @ts-expect-error A command is text.
  engine.send(5);
  // @ts-expect-error A reply is text.
  (await client.ask("state")) satisfies number;
}
