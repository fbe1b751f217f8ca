// Tickets, TLS, resuming and the ways in which a client ends, against the real server.
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Runtime.InteropServices;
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

    public static void SavedKeyTakesUpItsPlayerOrElseJoinsAfresh() {
      using (var server = new Server("--set resume_grace=30"))
      using (var first = Player.Join(server.Url)) {
        var options = new ClientOptions { ResumeKey = first.Client.ResumeKey };
        using (var second = Player.Join(server.Url, options)) {
          Equal(second.Id, first.Id);
          Equal(first.WaitForEnd().Reason, Reason.Replaced);
          options.ResumeKey = second.Client.ResumeKey;
        }
        using (var witness = Player.Join(server.Url)) {
          witness.Until(() => !witness.Client.Entities.Contains(first.Id));
        }
        using (var third = Player.Join(server.Url, options)) Check(third.Id != first.Id);
      }
    }

    public static void SilentConnectionIsDroppedWithoutLeaving() {
      using (var server = new Server("--set resume_grace=30"))
      using (var cable = new Cable(server))
      using (var player = Player.Join(cable.Url)) {
        cable.Mute();
        player.WaitFor(GameEventType.Gap);
        Equal(player.Client.Closure, null);
      }
    }

    /// <summary>One stalls before its first update, and the other after the update that asks for
    /// its WebSocket.</summary>
    public static void GameMayStallForLongerThanTheServerWaitsForAHello() {
      using (var server = new Server())
      using (Player early = new Player(server.Url), late = new Player(server.Url)) {
        late.Until(() => late.Client.Room != null);
        Thread.Sleep(6000);
        foreach (Player player in new[] { early, late }) {
          player.WaitFor(GameEventType.Enter);
          Equal(player.Client.Closure, null);
        }
      }
    }

    [DllImport("libc")]
    static extern int getpeername(int file, byte[] address, ref int size);

    [DllImport("libc")]
    static extern int getsockopt(int file, int level, int option, out int value, ref int size);

    static bool HasNoDelay(int file, int peerPort) {
      const int Tcp = 6, NoDelay = 1;
      var address = new byte[128];
      int addressSize = address.Length, valueSize = sizeof(int);
      return getpeername(file, address, ref addressSize) == 0 &&
             (address[2] << 8 | address[3]) == peerPort &&
             getsockopt(file, Tcp, NoDelay, out int value, ref valueSize) == 0 && value != 0;
    }

    public static void NaglesAlgorithmIsOff() {
      using (var server = new Server())
      using (Player.Join(server.Url)) {
        Equal(Enumerable.Range(0, 1024).Count(file => HasNoDelay(file, server.Url.Port)), 1);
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
