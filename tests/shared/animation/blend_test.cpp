// Blend weights, against the formulas in docs/protocol.md worked by hand or in floating point.
#include <cmath>
#include <complex>

#include "support/animator_world.h"

namespace statecast::test {
namespace {

using Spot = std::complex<double>;

std::string blending(const std::string& blend) {
  return R"(
parameters: { X: float, Y: float }
clips:
  c0: &loop { length: 1s, loop: true }
  c1: { length: 2s, loop: true }
  c2: *loop
  c3: *loop
  c4: *loop
  c5: *loop
layers: { Base: { states: { Mix: { blend: )" +
         blend + " } } } }";
}

class Plane {
 public:
  Plane(const std::string& type, std::vector<Spot> children)
      : children_(std::move(children)), sim_(blending(describe(type, children_))) {}

  void expect(Spot p, const std::vector<double>& weights) {
    sim_.set("X", p.real());
    sim_.put("Y", p.imag());
    double total = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const double weight = sim_.weight(fmt::format("c{}", i));
      EXPECT_NEAR(weight, weights[i], 2e-4) << "child " << i << " at " << p;
      total += weight;
    }
    EXPECT_NEAR(total, 1, 1e-12);
  }

  /// `band(p, i, j)` is what child j leaves of child i's weight.
  void expect_bands(double (*band)(Spot, Spot, Spot)) {
    Random random{7};
    for (int n = 0; n < 100; ++n) {
      const auto coordinate = [&] {
        return static_cast<double>(random.between(-3000, 3000)) / 1000;
      };
      const Spot p{coordinate(), coordinate()};
      std::vector<double> weights;
      double total = 0;
      for (const Spot i : children_) {
        double least = 1e9;
        for (const Spot j : children_) least = i == j ? least : std::min(least, band(p, i, j));
        total += weights.emplace_back(std::max(least, 0.0));
      }
      for (double& weight : weights) weight /= total;
      expect(p, weights);
    }
  }

 private:
  static std::string describe(const std::string& type, const std::vector<Spot>& children) {
    std::string text = "{ type: " + type + ", by: [X, Y], motions: [";
    for (std::size_t i = 0; i < children.size(); ++i) {
      text +=
          fmt::format("{{ at: [{}, {}], clip: c{} }}, ", children[i].real(), children[i].imag(), i);
    }
    return text + "] }";
  }

  std::vector<Spot> children_;
  AnimatorWorld sim_;
};

double gradient(Spot offset, Spot span) {
  return 1 - (offset * std::conj(span)).real() / std::norm(span);
}

TEST(Blend, ALinearOneWeighsTheTwoNeighboursAndIsClampedAtItsEnds) {
  AnimatorWorld sim{blending(
      "{ by: X, motions: [{ at: -1, clip: c0 }, { at: 2, clip: c2 }, { at: 6, clip: c3 }] }")};
  sim.put("X", 3);
  EXPECT_EQ(sim.pose(), "c2 0.1 x0.75, c3 0.1 x0.25");
  sim.put("X", -7);
  EXPECT_EQ(sim.pose(), "c0 0.2 x1");
  sim.put("X", 1e9);
  EXPECT_EQ(sim.pose(), "c3 0.3 x1");
}

TEST(Blend, ItsClipsKeepInStepAtTheirWeightedLength) {
  AnimatorWorld sim{blending("{ by: 0.5, motions: [{ at: 0, clip: c0 }, { at: 1, clip: c1 }] }")};
  sim.run(18);  // 1.2 loops of 1.5 s.
  EXPECT_EQ(sim.pose(), "c0 0.2 x0.5, c1 0.4 x0.5");
}

TEST(Blend, AChildMayPlayBackwardsOrOutOfStep) {
  AnimatorWorld sim{
      blending("{ by: 0.5, motions: [{ at: 0, clip: c0, speed: -1 }, { at: 1, clip: c2, "
               "cycle_offset: 0.5 }] }")};
  sim.run(2);
  EXPECT_EQ(sim.pose(), "c0 0.8 x0.5, c2 0.7 x0.5");
}

TEST(Blend, NestedWeightsMultiply) {
  AnimatorWorld sim{blending(R"({ by: X, motions: [{ at: 0, clip: c0 },
    { at: 1, blend: { by: Y, motions: [{ at: 0, clip: c2 }, { at: 1, empty: true }] } }] })")};
  sim.set("X", 0.5);
  sim.put("Y", 0.2);
  EXPECT_EQ(sim.pose(), "c0 0.1 x0.5, c2 0.1 x0.4,  0 x0.1");
}

TEST(Blend, ADirectOneTakesItsWeightsFromParameters) {
  const auto weights = [](const std::string& type, double x, double y) {
    AnimatorWorld sim{blending("{ type: " + type +
                               ", motions: [{ weight: X, clip: c0 }, { weight: Y, clip: c2 }] }")};
    sim.set("X", x);
    sim.put("Y", y);
    return std::pair{sim.weight("c0"), sim.weight("c2")};
  };
  EXPECT_EQ(weights("direct", 1.5, 0.5), std::pair(1.5, 0.5));
  EXPECT_EQ(weights("direct", -1, 0.5), std::pair(0.0, 0.5));
  EXPECT_EQ(weights("normalised_direct", 1.5, 0.5), std::pair(0.75, 0.25));
  EXPECT_EQ(weights("normalised_direct", 0, 0), std::pair(0.0, 0.0));
}

TEST(Blend, SimpleDirectionalSolvesForTheTwoNearestDirections) {
  Plane plane{"simple_directional", {{0, 0}, {0, 2}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}}};
  plane.expect({0, 0}, {1, 0, 0, 0, 0, 0});
  plane.expect({0, 0.5}, {0.75, 0.25, 0, 0, 0, 0});
  plane.expect({0.2, 0.8}, {0.5, 0.3, 0, 0, 0, 0.2});
  plane.expect({-0.25, -0.5}, {0.25, 0, 0, 0.5, 0.25, 0});
  plane.expect({3, -1}, {0, 0, 0.75, 0.25, 0, 0});
}

TEST(Blend, SimpleDirectionalSharesOutTheCentreIfNoChildIsThere) {
  Plane plane{"simple_directional", {{0, 1}, {1, 0}}};
  plane.expect({0.2, 0.4}, {0.6, 0.4});
  plane.expect({-1, -1}, {0.5, 0.5});
  plane.expect({-1, 0.5}, {0.5, 0.5});
}

TEST(Blend, FreeformCartesianIsGradientBands) {
  Plane square{"freeform_cartesian", {{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
  square.expect({0.25, 0.5}, {1.0 / 3, 1.0 / 6, 1.0 / 3, 1.0 / 6});
  Plane{"freeform_cartesian", {{0, 0}, {2, 0.5}, {-1, 1}, {0.3, -2}, {1, 1}}}.expect_bands(
      [](Spot p, Spot i, Spot j) { return gradient(p - i, j - i); });
}

TEST(Blend, FreeformDirectionalIsGradientBandsInPolarSpace) {
  Plane cross{"freeform_directional", {{0, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 0}, {0, 2}}};
  cross.expect({0, 0}, {1, 0, 0, 0, 0, 0});
  cross.expect({0, 1.5}, {0, 0.5, 0, 0, 0, 0.5});
  // The centre keeps 1 - 4 / (4 + (pi / 2)^2) = 0.3815 beside two halves.
  cross.expect({std::sqrt(0.5), -std::sqrt(0.5)}, {0.2762, 0, 0.3619, 0.3619, 0, 0});
  Plane{"freeform_directional", {{0, 0}, {0.1, 1}, {0.1, 2.5}, {1, -0.4}, {-1, -0.7}}}.expect_bands(
      [](Spot p, Spot i, Spot j) {
        const double mean = (std::abs(i) + std::abs(j)) / 2;
        const double turn = i == 0.0 ? 0 : std::arg(p / i);
        const double span = i == 0.0 ? std::arg(j / p) : j == 0.0 ? turn : std::arg(j / i);
        return gradient({(std::abs(p) - std::abs(i)) / mean, 2 * turn},
                        {(std::abs(j) - std::abs(i)) / mean, 2 * span});
      });
}

TEST(Blend, ChildrenInOnePlaceAndVastParametersStillSumToOne) {
  for (const char* type : {"freeform_directional", "freeform_cartesian"}) {
    Plane plane{type, {{1, 0}, {1, 0}, {-1, 0}}};
    plane.expect({1, 0}, {0.5, 0.5, 0});
    plane.expect({-1e12, 0}, {0, 0, 1});
  }
}

}  // namespace
}  // namespace statecast::test
