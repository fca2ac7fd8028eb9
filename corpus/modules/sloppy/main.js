import "./modes.cjs";
