// Node queues what a full pipe cannot take, and process.exit drops that queue.
// A judge gives it a file, to which it writes at once; this has the same effect.
for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
