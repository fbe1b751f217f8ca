// The real server, and the other programs that tests run.
using System;
using System.Diagnostics;
using System.Text.RegularExpressions;

namespace Statecast.Tests {
  sealed class Server : IDisposable {
    readonly Process process;

    public readonly Uri Url;

    public Server(string flags = "", string game = null) {
      game = game ?? Program.Game;
      process = Start(Program.Statecast, $"serve \"{game}\" --port 0 --seed 1 --no-record {flags}");
      for (string line; Url == null && (line = process.StandardOutput.ReadLine()) != null;) {
        Match address = Regex.Match(line, @"https?://[\d.]+:\d+");
        if (address.Success) Url = new Uri(address.Value);
      }
      if (Url == null) throw new Exception("the server did not start");
    }

    public static string Run(string program, string arguments, int status = 0) {
      using (Process run = Start(program, arguments)) {
        string output = run.StandardOutput.ReadToEnd();
        run.WaitForExit();
        Checks.Equal(run.ExitCode, status);
        return output.Trim();
      }
    }

    /// <summary>Lets it say goodbye.</summary>
    public void Stop() => Run("sh", $"-c \"kill {process.Id}\"");

    public void Dispose() {
      if (!process.HasExited) process.Kill();
      process.WaitForExit();
      process.Dispose();
    }

    static Process Start(string program, string arguments) {
      var start = new ProcessStartInfo(program, arguments) {
        UseShellExecute = false, RedirectStandardOutput = true,
      };
      start.EnvironmentVariables["STATECAST_LOG_LEVEL"] = "error";
      return Process.Start(start);
    }
  }
}
