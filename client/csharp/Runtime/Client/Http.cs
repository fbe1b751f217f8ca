// One request to a server's HTTP routes.
using System.Net.Http;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Statecast {
  static class Http {
    public struct Response {
      public int Status;
      public byte[] Body;
    }

    /// <summary>Posts the JSON, or gets the URL if that is null.</summary>
    public static async Task<Response> Ask(
        string url, string json, int mostBytes, CancellationToken cancel) {
      // HTTP's own redirects would hand a credential to whoever they name, even in the clear.
      var handler = new HttpClientHandler { AllowAutoRedirect = false, UseProxy = false };
      using (var http = new HttpClient(handler) { MaxResponseContentBufferSize = mostBytes })
      using (var request = new HttpRequestMessage(HttpMethod.Get, url)) {
        request.Headers.ExpectContinue = false;
        request.Headers.ConnectionClose = true;
        if (json != null) {
          request.Method = HttpMethod.Post;
          request.Content = new StringContent(json, Encoding.UTF8, "application/json");
        }
        using (HttpResponseMessage answer = await http.SendAsync(request, cancel)) {
          byte[] body = await answer.Content.ReadAsByteArrayAsync();
          return new Response { Status = (int)answer.StatusCode, Body = body };
        }
      }
    }
  }
}
