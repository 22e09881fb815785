package dev.coffer.bench;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.concurrent.CountDownLatch;
import org.cryptomator.cryptofs.CryptoFileSystemProperties;
import org.cryptomator.cryptofs.CryptoFileSystemProvider;
import org.cryptomator.cryptolib.api.CryptorProvider;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.MasterkeyFileAccess;
import org.cryptomator.frontend.fuse.mount.LinuxFuseMountProvider;

/** A throwaway vault of Cryptomator's engine, with its default cipher. */
public final class CryptomatorVault {
  static final String PASSWORD = "benchmark";

  private static final String KEY_FILE = "masterkey.cryptomator";
  private static final MasterkeyFileAccess KEY_FILES =
      new MasterkeyFileAccess(new byte[0], new SecureRandom());

  private CryptomatorVault() {}

  /** Takes {@code create VAULT} or {@code mount VAULT DRIVE}. */
  public static void main(String[] args) throws Exception {
    Path vault = Path.of(args[1]);
    if (args[0].equals("create")) {
      create(vault);
      return;
    }
    var drives = new LinuxFuseMountProvider();
    var drive = drives.forFileSystem(open(vault).getPath("/"));
    drive.setMountFlags(drives.getDefaultMountFlags()).setMountpoint(Path.of(args[2])).mount();
    new CountDownLatch(1).await();
  }

  static void create(Path vault) throws IOException {
    try (Masterkey key = Masterkey.generate(new SecureRandom())) {
      KEY_FILES.persist(key, Files.createDirectory(vault).resolve(KEY_FILE), PASSWORD);
    }
    CryptoFileSystemProvider.initialize(
        vault, propertiesOf(vault), URI.create("masterkeyfile:" + KEY_FILE));
  }

  static FileSystem open(Path vault) throws IOException {
    return CryptoFileSystemProvider.newFileSystem(vault, propertiesOf(vault));
  }

  private static CryptoFileSystemProperties propertiesOf(Path vault) {
    return CryptoFileSystemProperties.cryptoFileSystemProperties()
        .withCipherCombo(CryptorProvider.Scheme.SIV_GCM)
        .withKeyLoader(id -> KEY_FILES.load(vault.resolve(KEY_FILE), PASSWORD))
        .build();
  }
}
