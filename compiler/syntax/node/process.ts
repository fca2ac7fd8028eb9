// `node:process`. The front end reads the global in place of this export.

export default process;
