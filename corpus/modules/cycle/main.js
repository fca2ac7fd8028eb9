import "./root.js";
import "./user.js";
