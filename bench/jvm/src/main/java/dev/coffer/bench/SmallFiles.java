package dev.coffer.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One operation is one file of 8 KiB, in folders of a hundred. */
public class SmallFiles {
  private static final int PER_FOLDER = 100;
  private static final int READ_FILES = 10_000;

  @State(Scope.Thread)
  public static class Tree {
    private final byte[] content = new byte[8 * 1024];
    private Path root;
    private Path folder;
    private int count;

    @Setup
    public void start(OpenVault vault) {
      new Random(1).nextBytes(content);
      root = vault.files.getPath("/");
    }

    Path add() throws IOException {
      if (count % PER_FOLDER == 0) {
        folder = Files.createDirectory(root.resolve("folder-" + count / PER_FOLDER));
      }
      return Files.write(folder.resolve("file-" + count++ + ".txt"), content);
    }
  }

  @State(Scope.Thread)
  public static class Stored {
    private final List<Path> files = new ArrayList<>();
    private int next;

    @Setup
    public void fill(Tree tree) throws IOException {
      while (files.size() < READ_FILES) {
        files.add(tree.add());
      }
    }
  }

  @Benchmark
  public Path write(Tree tree) throws IOException {
    return tree.add();
  }

  @Benchmark
  public byte[] read(Stored stored) throws IOException {
    return Files.readAllBytes(stored.files.get(stored.next++ % READ_FILES));
  }
}
