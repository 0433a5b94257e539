// Each phrase is in the file of the area that uses it, or in common if several do.
import { account } from "./account";
import { admin } from "./admin";
import { common } from "./common";
import { inbox } from "./inbox";
import { local } from "./local";
import { moderation } from "./moderation";
import { money } from "./money";
import { people } from "./people";
import { posts } from "./posts";
import { refusals } from "./refusals";

export const chinese = { ...account, ...admin, ...common, ...inbox, ...local, ...moderation, ...money, ...people, ...posts, ...refusals };
