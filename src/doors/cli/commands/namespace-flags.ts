// main.ts passes `--ns` on as the workspace's own choice, so a read only has to declare it.
export const NS_FLAG = {
  ns: { value: "names", help: "Which namespaces to read: all (the default), local, a name, or a comma list" },
};
export const ONE_NS_FLAG = { ns: { value: "name", help: "In this namespace's project, in place of this one" } };
