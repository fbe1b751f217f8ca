// Where to ask for each ticket: the nodes of a cluster, in turn.
using System;
using System.Linq;

namespace Statecast {
  sealed class Rotation {
    readonly Uri given;
    Uri[] candidates;
    int turn;

    /// <summary>Starts with the one that the game named.</summary>
    public Rotation(Uri given) {
      this.given = given;
      candidates = new[] { given };
    }

    public Uri Next() => candidates[turn++ % candidates.Length];

    /// <summary>Another ticket is needed only once this one's node is lost, so the others go
    /// before it.</summary>
    public void Restart(Grant grant) {
      candidates = grant.Nodes.Where(node => Address.OfJoin(node) != Address.OfJoin(grant.Node))
                       .Concat(new[] { grant.Node, given })
                       .GroupBy(Address.OfJoin).Select(alike => alike.First()).ToArray();
      turn = 0;
    }
  }
}
