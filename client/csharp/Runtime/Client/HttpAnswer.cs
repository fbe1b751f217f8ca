// One request to a server's HTTP routes, and the JSON that comes back.
using System;
using System.Net.Http;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Statecast {
  struct HttpAnswer {
    public int Status;
    /// <summary>Empty if the answer is not a JSON object.</summary>
    public Values Body;

    /// <summary>Posts the body, or gets the route if that is null.</summary>
    public static async Task<HttpAnswer> Ask(
        Uri route, Values body, int mostBytes, CancellationToken cancel) {
      // HTTP's own redirects would hand a credential to whoever they name, even in the clear.
      var handler = new HttpClientHandler { AllowAutoRedirect = false, UseProxy = false };
      using (var http = new HttpClient(handler) { MaxResponseContentBufferSize = mostBytes })
      using (var request = new HttpRequestMessage(HttpMethod.Get, route)) {
        request.Headers.ExpectContinue = false;
        request.Headers.ConnectionClose = true;
        if (body != null) {
          request.Method = HttpMethod.Post;
          request.Content = new StringContent(Json.Write(body), Encoding.UTF8, "application/json");
        }
        using (HttpResponseMessage answer = await http.SendAsync(request, cancel)) {
          string text = Encoding.UTF8.GetString(await answer.Content.ReadAsByteArrayAsync());
          return new HttpAnswer { Status = (int)answer.StatusCode, Body = Json.ReadObject(text) };
        }
      }
    }
  }
}
