// The guards workload by hand: int32 fixed point, struct of arrays, uniform grid, one thread.
// One metre is 3000 units, so at 30 Hz a speed of 1 m/s is exactly 100 units per tick.
// Entities [0, guards) are guards, the rest are bot players. Same rules as ../colyseus/world.mjs.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <ctime>
#include <vector>

using i32 = int32_t;
using i64 = int64_t;
constexpr i32 HZ = 30, M = 3000, SIGHT = 10 * M, CELL_SHIFT = 15;  // cells of 10.9 m
enum State : uint8_t { PATROL, WAIT, CHASE, ATTACK, FLEE, IDLE, WALK, RUN, JUMP };
constexpr i64 sq(i64 v) { return v * v; }

inline double cpuNs() {
  timespec t;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

struct Rng {
  uint64_t s = 1;
  i32 below(i32 n) {
    s = s * 6364136223846793005ull + 1442695040888963407ull;
    return (s >> 32) * n >> 32;
  }
};

struct World {
  struct Point {
    i32 x, z;
  };
  struct Brain {
    Point route[4], seen;
    i32 lastSeen, nextAttack, leg;
  };  // read only when deciding
  struct Bot {
    i32 hold = 0;
    State gait = WALK;
  };

  i32 guards, count, side, cols, tick = 0;
  std::vector<i32> x, z, entered, wake, head, next, cellOf;
  std::vector<int16_t> vx, vz, speed;
  std::vector<uint8_t> state, health, attacks;
  std::vector<Brain> brain;
  std::vector<Bot> bots;
  Rng rng;

  World(i32 g, i32 players)
      : guards(g),
        count(g + players),
        side(i32(std::sqrt(g * 100.0) * M)),
        cols((side >> CELL_SHIFT) + 3),
        x(count),
        z(count),
        entered(count),
        wake(g),
        head(cols * cols, -1),
        next(players * 9),
        cellOf(players * 9),
        vx(count),
        vz(count),
        speed(count),
        state(count, WAIT),
        health(count, 100),
        attacks(count),
        brain(g),
        bots(players) {
    const i32 perRow = i32(std::ceil(std::sqrt(g))), gap = side / perRow;
    for (i32 i = 0; i < g; i++) {
      const Point post{i % perRow * gap + rng.below(gap), i / perRow * gap + rng.below(gap)};
      for (Point& w : brain[i].route) {
        const Point d = inDisc(15 * M);
        w = {clamp(post.x + d.x), clamp(post.z + d.z)};
      }
      x[i] = brain[i].route[0].x;
      z[i] = brain[i].route[0].z;
      wake[i] = rng.below(6 * HZ);
    }
    for (i32 p = g; p < count; p++) {
      x[p] = rng.below(side);
      z[p] = rng.below(side);
      state[p] = IDLE;
    }
  }

  Point inDisc(i32 r) {
    for (;;) {
      const Point d{rng.below(2 * r) - r, rng.below(2 * r) - r};
      if (sq(d.x) + sq(d.z) <= sq(r)) return d;
    }
  }
  i32 clamp(i32 v) const { return std::clamp(v, 0, side); }
  i32 cell(i32 i) const { return ((z[i] >> CELL_SHIFT) + 1) * cols + (x[i] >> CELL_SHIFT) + 1; }
  void enter(i32 i, State s, i32 ticks = 0) {
    state[i] = s;
    entered[i] = tick;
    if (i < guards) wake[i] = tick + ticks;
  }
  // IEEE square root is correctly rounded, so this integer square root is deterministic.
  i32 steer(i32 i, i64 dx, i64 dz, i32 s) {
    const i32 d = i32(std::sqrt(double(sq(dx) + sq(dz))));
    vx[i] = d ? dx * s / d : 0;
    vz[i] = d ? dz * s / d : 0;
    speed[i] = d ? s : 0;
    return d;
  }
  void stop(i32 i) { vx[i] = vz[i] = speed[i] = 0; }
  void patrol(i32 i) {
    const Point w = brain[i].route[brain[i].leg];
    enter(i, PATROL, (steer(i, w.x - x[i], w.z - z[i], 350) + 175) / 350);
  }

  void stepPlayers() {  // a new heading and gait every 1-3 s; a 0.8 s jump about every 5 s
    for (i32 c : cellOf) head[c] = -1;
    for (i32 p = guards, k = 0; p < count; p++) {
      Bot& b = bots[p - guards];
      if (--b.hold <= 0) {
        b.hold = HZ + rng.below(2 * HZ);
        b.gait = rng.below(2) ? WALK : RUN;
        const Point d = inDisc(M);
        steer(p, d.x, d.z, b.gait == WALK ? 200 : 500);
      }
      if (state[p] != JUMP || tick - entered[p] >= 24) {
        if (rng.below(5 * HZ) == 0)
          enter(p, JUMP);
        else if (state[p] != b.gait)
          enter(p, b.gait);
      }
      x[p] = clamp(x[p] + vx[p]);
      z[p] = clamp(z[p] + vz[p]);
      for (i32 j = 0; j < 9; j++, k++) {  // listed in 3x3 cells, so a guard reads one
        const i32 c = cellOf[k] = cell(p) + (j / 3 - 1) * cols + j % 3 - 1;
        next[k] = head[c];
        head[c] = k;
      }
    }
  }

  void think(i32 i) {
    Brain& b = brain[i];
    i32 target = -1;
    i64 d2 = sq(SIGHT);
    for (i32 k = head[cell(i)]; k >= 0; k = next[k]) {
      const i32 p = guards + k / 9;
      const i64 e = sq(x[p] - x[i]) + sq(z[p] - z[i]);
      if (e <= d2) {
        d2 = e;
        target = p;
      }
    }
    const bool sees = target >= 0;
    if (sees) {
      b.lastSeen = tick;
      b.seen = {x[target], z[target]};
    }
    switch (state[i]) {
      case PATROL:
        if (sees)
          enter(i, CHASE);
        else if (tick >= wake[i]) {
          enter(i, WAIT, 2 * HZ);
          stop(i);
        }
        break;
      case WAIT:
        if (sees)
          enter(i, CHASE);
        else if (tick >= wake[i]) {
          b.leg = (b.leg + 1) & 3;
          patrol(i);
        }
        break;
      case CHASE:
        if (sees && d2 <= sq(2 * M)) {
          enter(i, ATTACK);
          stop(i);
        } else if (tick - b.lastSeen >= 5 * HZ)
          patrol(i);
        break;
      case ATTACK:
        if (health[i] < 30) {
          enter(i, FLEE);
          steer(i, x[i] - b.seen.x, z[i] - b.seen.z, 600);
        } else if (!sees || d2 > sq(24 * M / 10))
          enter(i, CHASE);
        break;
      case FLEE:
        if ((tick - entered[i]) % HZ == 0) health[i] += 5;
        if (health[i] > 60) patrol(i);
        break;
    }
    if (state[i] == CHASE) {
      if (steer(i, b.seen.x - x[i], b.seen.z - z[i], 500) <= M / 5) stop(i);
    } else if (state[i] == ATTACK && tick >= b.nextAttack) {
      b.nextAttack = tick + 2 * HZ;
      attacks[i]++;
      health[target] = health[target] > 10 ? health[target] - 10 : 100;  // players revive in place
      health[i] -= 25;  // the player hits back, so that fleeing happens
    }
  }

  // The obvious loop: every guard senses, decides and moves every tick.
  void stepPlain() {
    tick++;
    stepPlayers();
    for (i32 i = 0; i < guards; i++) {
      think(i);
      x[i] = clamp(x[i] + vx[i]);
      z[i] = clamp(z[i] + vz[i]);
    }
  }

  // Same results: only guards near a player or with a timer due think; the other passes vectorise.
  void stepTuned() {
    tick++;
    stepPlayers();
    constexpr i32 BLOCK = 1024;
    const i32 now = tick, limit = side, stride = cols, *grid = head.data() + cols + 1;
    for (i32 base = 0; base < guards; base += BLOCK) {
      const i32 n = std::min(BLOCK, guards - base), *due = &wake[base];
      i32 *px = &x[base], *pz = &z[base], cells[BLOCK], awake[BLOCK], m = 0;
      const int16_t *dx = &vx[base], *dz = &vz[base];
      for (i32 j = 0; j < n; j++) cells[j] = (pz[j] >> CELL_SHIFT) * stride + (px[j] >> CELL_SHIFT);
      for (i32 j = 0; j < n; j++) {
        awake[m] = j;
        m += (grid[cells[j]] >= 0) | (due[j] <= now);
      }
      for (i32 j = 0; j < m; j++) think(base + awake[j]);
      for (i32 j = 0; j < n; j++) px[j] = std::min(std::max(px[j] + dx[j], 0), limit);
      for (i32 j = 0; j < n; j++) pz[j] = std::min(std::max(pz[j] + dz[j], 0), limit);
    }
  }

  uint64_t hash() const {
    uint64_t h = 14695981039346656037ull;
    for (i32 i = 0; i < count; i++)
      for (i32 v : {x[i], z[i], entered[i], i32(state[i]), i32(health[i]), i32(attacks[i])})
        h = (h ^ uint32_t(v)) * 1099511628211ull;
    return h;
  }
};
