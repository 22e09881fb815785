package dev.coffer.fs.foreign.rclone;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.WrongPasswordException;
import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.rclone.RcloneCipher;
import dev.coffer.crypto.foreign.rclone.RcloneRemote;
import dev.coffer.fs.foreign.base.ForeignVault;
import dev.coffer.fs.foreign.base.ForeignVolume;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.foreign.base.StoredSamples;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The folder of a crypt remote. It holds no configuration, so the password and the settings are
 * tried on a few of its files.
 */
public final class RcloneVault implements ForeignVault {
  private static final int SAMPLES = 16;

  private final StoredPath folder;
  private final RcloneRemote remote;

  public RcloneVault(StoredPath folder, RcloneRemote remote) {
    this.folder = folder;
    this.remote = remote;
  }

  @Override
  public ForeignSettings settings() {
    return remote.describe();
  }

  @Override
  public boolean needsSecret() {
    return !remote.hasPassword();
  }

  @Override
  public Optional<String> wrongSecretMessage() {
    return Optional.of(
        remote.hasPassword()
            ? "the remote's passwords open no file in this folder; check the remote's name, and the folder"
            : "wrong password, or the remote has a second one; --rclone-remote NAME takes both from rclone.conf");
  }

  @Override
  public ForeignVolume unlock(char[] password) throws IOException {
    RcloneCipher cipher = remote.unlock(password);
    try {
      requireFit(cipher);
    } catch (IOException e) {
      cipher.close();
      throw e;
    }
    return new ForeignVolume(
        folder, settings(), cipher, new RcloneEntry(folder, remote, cipher, false));
  }

  private void requireFit(RcloneCipher cipher) throws IOException {
    BlockSizes sizes = RcloneCipher.SIZES;
    List<StoredPath> files = StoredSamples.find(folder, SAMPLES, sizes.header() + 1);
    boolean hasContent = !files.isEmpty();
    if (!hasContent) {
      files = StoredSamples.find(folder, SAMPLES, sizes.header());
    }
    List<byte[]> starts = StoredSamples.startsOf(files, sizes.header() + sizes.stored());
    if (starts.stream().noneMatch(RcloneCipher::isHeader)) {
      throw new UnsupportedVaultException(
          "the folder holds no file that rclone has encrypted; name the folder that the remote points to, or a copy of it");
    } else if (hasContent && starts.stream().noneMatch(cipher::opens)) {
      throw new WrongPasswordException();
    }
    RcloneEntry top = new RcloneEntry(folder, remote, cipher, false);
    if (files.stream().allMatch(file -> top.clearName(file, /* isDirectory= */ false) == null)) {
      throw hasContent
          ? new UnsupportedVaultException(
              "the password is right, but the names are stored with other settings; --rclone-remote NAME takes those from rclone.conf")
          : new WrongPasswordException();
    }
  }
}
