// floor GUARDS PLAYERS -> CPU ns per guard-tick: 900 warm-up ticks, then the median of 5 x 300
// ticks.
#include <cstdio>
#include <cstdlib>

#include "world.h"

int main(int argc, char** argv) {
  const i32 guards = argc > 1 ? atoi(argv[1]) : 10000, players = argc > 2 ? atoi(argv[2]) : 100;
  if (guards < 1 || players < 1) return fputs("usage: floor GUARDS PLAYERS\n", stderr), 2;
  for (bool tuned : {false, true}) {
    World w(guards, players);
    for (int t = 0; t < 900; t++) w.stepTuned();
    double ns[5];
    for (double& v : ns) {
      const double start = cpuNs();
      for (int t = 0; t < 300; t++) tuned ? w.stepTuned() : w.stepPlain();
      v = (cpuNs() - start) / 300 / guards;
    }
    std::sort(ns, ns + 5);
    double mix[5] = {};
    for (i32 i = 0; i < guards; i++) mix[w.state[i]] += 100.0 / guards;
    printf(
        "{\"guards\":%d,\"players\":%d,\"loop\":\"%s\",\"nsPerGuardTick\":%.2f,\"min\":%.2f,"
        "\"max\":%.2f,\"msPerTick\":%.3f,"
        "\"pctPatrolWaitChaseAttackFlee\":[%.1f,%.1f,%.1f,%.1f,%.1f],\"hash\":\"%016llx\"}\n",
        guards, players, tuned ? "tuned" : "plain", ns[2], ns[0], ns[4], ns[2] * guards / 1e6,
        mix[0], mix[1], mix[2], mix[3], mix[4], (unsigned long long)w.hash());
  }
}
