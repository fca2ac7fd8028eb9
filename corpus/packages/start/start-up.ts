// A tool that does next to nothing once its packages are loaded.
import { Command } from "commander";
import { z } from "zod";

const Options = z.object({ port: z.coerce.number().int().min(1), verbose: z.boolean().default(false) });
new Command("serve")
  .option("-p, --port <number>", "where to listen", "80")
  .option("-v, --verbose")
  .action((options) => console.log(Options.parse(options)))
  .parse(["--port", "8080"], { from: "user" });
