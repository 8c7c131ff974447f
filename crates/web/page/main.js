// The study board. model/ holds the state, tasks/ asks the engine about it, and board/ and panels/ show it.

import "./ui/glyphs.js";
import "./panels/shell.js";
import "./panels/moves.js";
import "./panels/play.js";
import "./panels/new-game.js";
import "./panels/engine.js";
import "./panels/review.js";
import "./panels/study.js";
import "./panels/solve.js";
import "./panels/challenge.js";
import "./panels/games.js";
import { changed } from "./model/state.js";
import { keepWork } from "./model/storage.js";
import { openFirst } from "./panels/files.js";
import { attempt } from "./ui/commands.js";
import { complain } from "./ui/toast.js";

await keepWork(() => complain("This browser is not keeping your work. Save it before you close or reload the page."));
changed();
await attempt(openFirst);
