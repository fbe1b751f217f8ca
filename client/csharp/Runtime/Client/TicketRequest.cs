// POST /join: a token or a resume key goes in, and a ticket comes out.
using System;
using System.Net.Http;
using System.Text;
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

  static class TicketRequest {
    const int AnswerBytes = 16 << 10;

    /// <summary>Sends the credential as the field of that name, unless it is empty.</summary>
    public static async Task<string> Send(
        Uri server, string field, string credential, CancellationToken cancel) {
      string json = string.IsNullOrEmpty(credential) ? "" : Quote(field) + ":" + Quote(credential);
      // A redirect would hand the credential to whoever it names.
      var handler = new HttpClientHandler { AllowAutoRedirect = false, UseProxy = false };
      using (var http = new HttpClient(handler) { MaxResponseContentBufferSize = AnswerBytes })
      using (var body = new StringContent("{" + json + "}", Encoding.UTF8, "application/json")) {
        http.DefaultRequestHeaders.ExpectContinue = false;
        http.DefaultRequestHeaders.ConnectionClose = true;
        using (var answer = await http.PostAsync(Address.OfJoin(server), body, cancel)) {
          byte[] bytes = await answer.Content.ReadAsByteArrayAsync();
          return ReadAnswer((int)answer.StatusCode, Encoding.UTF8.GetString(bytes));
        }
      }
    }

    static string ReadAnswer(int status, string json) {
      string ticket = Field(json, "ticket");
      if (status == 200 && ticket != "") return ticket;
      Reason reason = ReasonNamed(Field(json, "reason"));
      throw new RefusedException(reason, reason == Reason.Unreachable
          ? $"the answer to POST /join (HTTP {status}) has no ticket; is that a Statecast server?"
          : "the server gave no ticket: " + Regex.Replace(Field(json, "error"), @"\p{Cc}", "?"));
    }

    static Reason ReasonNamed(string name) {
      switch (name) {
        case "unauthorized": return Reason.Unauthorized;
        case "expired": return Reason.Expired;
        case "full": return Reason.Full;
        case "too_fast": return Reason.TooFast;
        case "malformed": return Reason.Malformed;
        default: return Reason.Unreachable;
      }
    }

    // .NET Standard 2.0 has no JSON, and these messages are flat objects of strings.

    static string Quote(string text) =>
        '"' + Regex.Replace(text, @"[""\\\p{Cc}]", c => $"\\u{(int)c.Value[0]:x4}") + '"';

    /// <summary>Empty if there is none.</summary>
    static string Field(string json, string name) {
      Match match = Regex.Match(json, Quote(name) + @"\s*:\s*""((?:[^""\\]|\\.)*)""");
      return Regex.Unescape(match.Groups[1].Value);
    }
  }
}
