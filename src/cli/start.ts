import { main } from "./main";

void main(process.argv.slice(2)).then((status) => {
  process.exitCode ||= status;
});
