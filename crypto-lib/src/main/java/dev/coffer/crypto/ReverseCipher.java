package dev.coffer.crypto;

import java.nio.ByteBuffer;
import java.util.function.Function;

/**
 * Encrypts a plain folder so that the same content always gives the same ciphertext.
 *
 * <p>An entry is known by its name and its directory's id, and so by its path. Ids and headers
 * follow from that. A chunk's nonce also follows from its content, so that a changed chunk gets a
 * new one. Whoever compares two results learns which chunks at the same place are equal.
 *
 * <p>Thread-safe. It keeps its own copy of the master key, which closing wipes.
 */
public final class ReverseCipher implements AutoCloseable {
  /** The suite of every header and chunk made here. */
  public static final CipherSuite SUITE = CipherSuite.GCM;

  private final MasterKey key;
  private final EnginePool<ReverseEngine> engines;

  /** Copies {@code key}, so the caller may wipe its own. */
  public ReverseCipher(MasterKey key) {
    MasterKey copy = key.copy();
    this.key = copy;
    this.engines = new EnginePool<>(() -> new ReverseEngine(copy));
  }

  /** Returns the id of the directory {@code name}. The root's own id is empty. */
  public String directoryId(String name, String parentId) {
    return withEngine(engine -> engine.directoryId(ReverseEngine.identity(name, parentId)));
  }

  /** Returns the encrypted header of the file {@code name}. */
  public byte[] header(String name, String directoryId) {
    return withEngine(engine -> engine.header(ReverseEngine.identity(name, directoryId)));
  }

  /**
   * Encrypts all that remains of {@code clear}, at most {@link CipherSuite#chunkSize}, as chunk
   * {@code index} of the file {@code name}, and puts it into {@code sealed}. The input is read only
   * once, so it does no harm if it changes meanwhile.
   */
  public void encryptChunk(
      String name, String directoryId, long index, ByteBuffer clear, ByteBuffer sealed) {
    if (clear.remaining() > SUITE.chunkSize()) {
      throw new IllegalArgumentException("a chunk holds at most " + SUITE.chunkSize() + " bytes");
    }
    byte[] identity = ReverseEngine.identity(name, directoryId);
    withEngine(engine -> engine.putChunk(identity, index, clear, sealed));
  }

  private <T> T withEngine(Function<ReverseEngine, T> work) {
    ReverseEngine engine = engines.take();
    try {
      return work.apply(engine);
    } finally {
      engines.giveBack(engine);
    }
  }

  @Override
  public void close() {
    engines.close();
    key.close();
  }
}
