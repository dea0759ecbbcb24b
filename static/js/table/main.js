// The table works without any of this. Each module adds one thing, mostly on `onShown`.

import "./announce.js";
import "./celebrate.js";
import "./clock.js";
import "./kept.js";
import "./keyboard.js";
import "./requests.js";
import "./sorting.js";
import "./sound.js";
import "./witness.js";
import { connect } from "./connection.js";
import { begin } from "./view.js";

begin();
connect();
