// POST /join: a token or a resume key goes in, and a ticket comes from the node that has the room.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

namespace Statecast {
  sealed class RefusedException : Exception {
    public readonly Reason Reason;

    public RefusedException(Reason reason, string message) : base(message) {
      Reason = reason;
    }
  }

  sealed class Grant {
    public string Ticket, Room;
    /// <summary>The one that gave the ticket, and the only one that takes it.</summary>
    public Uri Node;
    /// <summary>Those of its cluster.</summary>
    public Uri[] Nodes;
  }

  /// <summary>Each is sent once.</summary>
  sealed class TicketRequest {
    const int AnswerBytes = 16 << 10;
    const int MostRedirects = 4;
    const int MostNodes = 8;

    readonly Values body = new Values();

    /// <summary>Copies what it needs, since it is sent from another thread.</summary>
    public TicketRequest(ClientOptions options) {
      Put("token", options.Token);
      Put("room", options.Room);
      if (options.RoomParameters != null) {
        body["room_parameters"] = options.RoomParameters.CheckedCopy();
      }
    }

    public TicketRequest(string resumeKey, string room) {
      Put("resume_key", resumeKey);
      Put("room", room);
    }

    /// <summary>The one that it asked last.</summary>
    public Uri Node { get; private set; }

    public async Task<Grant> Send(Uri server, CancellationToken cancel) {
      Node = server;
      for (int redirects = 0;; ++redirects) {
        HttpAnswer answer = await HttpAnswer.Ask(Address.OfJoin(Node), body, AnswerBytes, cancel);
        Put("room", Json.Field<string>(answer.Body, "room"));
        string redirect = Json.Field<string>(answer.Body, "redirect");
        if (answer.Status != 200 || redirect == null) return GrantOf(answer);
        if (redirects == MostRedirects) throw Unreachable("there were too many redirects");
        Node = Address.Referral(Node, redirect) ??
               throw Unreachable("will not follow a redirect to " + Printable(redirect));
        body["redirected"] = true;
      }
    }

    void Put(string field, string text) {
      if (!string.IsNullOrEmpty(text)) body[field] = text;
    }

    Grant GrantOf(HttpAnswer answer) {
      string ticket = Json.Field<string>(answer.Body, "ticket");
      if (answer.Status != 200 || string.IsNullOrEmpty(ticket)) throw RefusalOf(answer);
      List<object> urls = Json.Field<List<object>>(answer.Body, "nodes") ?? new List<object>();
      return new Grant {
        Ticket = ticket, Room = Json.Field<string>(body, "room"), Node = Node,
        Nodes = urls.Take(MostNodes).Select(url => Address.Referral(Node, url as string))
                    .Where(node => node != null).ToArray(),
      };
    }

    static RefusedException RefusalOf(HttpAnswer answer) {
      Reason? reason = ReasonNamed(Json.Field<string>(answer.Body, "reason"));
      if (reason == null) {
        return Unreachable($"the answer to POST /join (HTTP {answer.Status}) has no ticket; " +
                           "is that a Statecast server?");
      }
      string error = Json.Field<string>(answer.Body, "error") ?? "";
      return new RefusedException(reason.Value, "the server gave no ticket: " + Printable(error));
    }

    static Reason? ReasonNamed(string name) {
      switch (name) {
        case "unauthorized": return Reason.Unauthorized;
        case "expired": return Reason.Expired;
        case "full": return Reason.Full;
        case "too_fast": return Reason.TooFast;
        case "malformed": return Reason.Malformed;
        case "bad_parameters": return Reason.BadParameters;
        case "unavailable": return Reason.Unreachable;
        default: return null;
      }
    }

    static RefusedException Unreachable(string message) =>
        new RefusedException(Reason.Unreachable, message);

    static string Printable(string text) => Regex.Replace(text, @"\p{Cc}", "?");
  }
}
