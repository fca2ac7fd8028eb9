// `node:console`. The front end reads the global in place of this export.

export default console;
