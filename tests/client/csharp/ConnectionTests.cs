// Tickets, TLS, resuming and the ways in which a client ends, against the real server.
using System;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using static Statecast.Tests.Checks;

namespace Statecast.Tests {
  static class ConnectionTests {
    public static void CutConnectionIsResumedWithTheSamePlayer() {
      using (var server = new Server("--set resume_grace=30"))
      using (var cable = new Cable(server))
      using (var player = Player.Join(cable.Url)) {
        Client client = player.Client;
        cable.Cut();
        player.Until(() => client.IsResuming);
        // Long enough for attempts to fail.
        DateTime mending = DateTime.UtcNow.AddSeconds(1.2);
        player.Until(() => DateTime.UtcNow > mending);
        Check(client.IsResuming && client.Closure == null);
        cable.Mend();

        GameEvent gap = player.WaitFor(GameEventType.Gap);
        Check(gap.From < gap.Tick && !client.IsResuming);
        client.SetStick("move", 1, 0);
        player.Until(() => client.Sample(player.Id)?.Position.X > 0.5);
        Equal(client.Entities.Count, 2);
      }
    }

    public static void ClientGivesUpWithItsFirstReason() {
      using (var server = new Server("--set resume_grace=1"))
      using (var cable = new Cable(server))
      using (var patient = Player.Join(cable.Url))
      using (var hasty = Player.Join(cable.Url, new ClientOptions { Resume = false })) {
        cable.Cut();
        Equal(hasty.WaitForEnd().Reason, Reason.ConnectionLost);
        Equal(patient.WaitForEnd().Reason, Reason.ConnectionLost);
      }
    }

    public static void PlayerThatHasGoneIsExpired() {
      using (var server = new Server("--set resume_grace=1"))
      using (var cable = new Cable(server))
      using (var witness = Player.Join(server.Url))
      using (var sleeper = Player.Join(cable.Url)) {
        cable.Cut();
        cable.Mend();
        Equal(witness.WaitFor(GameEventType.Leave).Entity, sleeper.Id);
        Equal(sleeper.WaitForEnd().Reason, Reason.Expired);
      }
    }

    public static void DisposingLeavesWithoutAGracePeriod() {
      using (var server = new Server("--set resume_grace=60"))
      using (var witness = Player.Join(server.Url)) {
        Player.Join(server.Url).Dispose();
        Equal(witness.WaitFor(GameEventType.Leave).Kind, "hero");
      }
    }

    public static void FirstUpdateMayComeAfterTheServersWaitForAHello() {
      using (var server = new Server())
      using (var player = new Player(server.Url)) {
        Thread.Sleep(6000);
        player.WaitFor(GameEventType.Enter);
        Equal(player.Client.Closure, null);
      }
    }

    public static void GoodbyesHaveTheirReasons() {
      using (var server = new Server())
      using (var player = Player.Join(server.Url)) {
        var options = new ClientOptions { Parameters = new Values { { "rank", 1 } } };
        Closure refusal = Player.EndOf(server.Url, options);
        Check(refusal.Reason == Reason.BadParameters && refusal.Message.Contains("rank"));
        server.Stop();
        Equal(player.WaitForEnd().Reason, Reason.Shutdown);
      }
    }

    public static void BadAddressesEndTheClient() {
      foreach (string url in new[] { null, "", "127.0.0.1:1", "ftp://127.0.0.1", "ws://" }) {
        Equal(Player.EndOf(url).Reason, Reason.BadUrl);
      }
      var mute = new TcpListener(IPAddress.Loopback, 0);
      mute.Start();
      string address = $"http://{mute.LocalEndpoint}";
      Equal(Player.EndOf(address, new ClientOptions { ConnectTimeout = 0.2 }).Reason,
            Reason.Unreachable);
      mute.Stop();
      Equal(Player.EndOf(address).Reason, Reason.Unreachable);
    }

    public static void ServerWithASecretTakesOnlyItsTokens() {
      string secret = Path.Combine(Program.Scratch, "secret");
      File.WriteAllText(secret, Guid.NewGuid().ToString());
      string flag = $"--secret-file \"{secret}\"";
      string token = Server.Run(Program.Statecast, $"token ada {flag}");
      using (var server = new Server(flag))
      using (var cable = new Cable(server)) {
        Equal(Player.EndOf(server.Url).Reason, Reason.Unauthorized);
        Equal(Player.EndOf(server.Url, new ClientOptions { Token = "\"\\\n" + token }).Reason,
              Reason.Unauthorized);
        using (var player = Player.Join(cable.Url, new ClientOptions { Token = token })) {
          cable.Cut();
          cable.Mend();
          player.WaitFor(GameEventType.Gap);
        }
      }
    }

    public static void TlsNeedsATrustedCertificateForTheRightName() {
      using (Server stranger = ServeTls("localhost", isTrusted: false))
      using (Server impostor = ServeTls("another.invalid", isTrusted: true))
      using (Server honest = ServeTls("localhost", isTrusted: true)) {
        Equal(Player.EndOf(SecureUrl(stranger)).Reason, Reason.Unreachable);
        Equal(Player.EndOf(SecureUrl(impostor)).Reason, Reason.Unreachable);
        using (var player = Player.Join(SecureUrl(honest))) Equal(player.Client.Game.Name, "yard");
      }
    }

    static Uri SecureUrl(Server server) => new Uri($"wss://localhost:{server.Url.Port}");

    static Server ServeTls(string host, bool isTrusted) {
      Guid id = Guid.NewGuid();
      string path = Path.Combine(Program.Scratch, id.ToString());
      Server.Run("openssl", "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes " +
                            $"-subj /O={id}/CN={host} -addext subjectAltName=DNS:{host} " +
                            $"-keyout \"{path}.key\" -out \"{path}.pem\"");
      if (isTrusted) {
        // It must never reach the real user's store.
        Equal(Environment.GetFolderPath(Environment.SpecialFolder.ApplicationData),
              Program.Scratch);
        string store = Path.Combine(Program.Scratch, ".mono/new-certs/Trust");
        Directory.CreateDirectory(store);
        string hash = Server.Run("openssl", $"x509 -noout -subject_hash -in \"{path}.pem\"");
        File.Copy(path + ".pem", Path.Combine(store, hash + ".0"));
      }
      return new Server($"--cert \"{path}.pem\" --key \"{path}.key\"");
    }
  }
}
