// Runs a Java program, and writes how often each of its lines ran. See coverage.go.
// As a class is loaded it adds a counter to each line, and a check to each sum and product,
// with the JDK's own copy of ASM.

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.InsnList;
import jdk.internal.org.objectweb.asm.tree.LdcInsnNode;
import jdk.internal.org.objectweb.asm.tree.LineNumberNode;
import jdk.internal.org.objectweb.asm.tree.MethodInsnNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;

// Names from java.lang are written in full, since the program may have classes of the same names.
public class ArchiveCoverage extends java.lang.ClassLoader implements java.lang.Runnable {
  private static final long[] counts = new long[1 << 16];
  private static final boolean[] overflows = new boolean[1 << 16];
  private static final String source = java.lang.System.getenv("ARCHIVE_SOURCE");

  public static void count(int line) {
    counts[line]++;
  }

  public static int narrow(long exact, int line) {
    overflows[line] |= exact != (int) exact;
    return (int) exact;
  }

  public static int add(int a, int b, int line) {
    return narrow((long) a + b, line);
  }

  public static int subtract(int a, int b, int line) {
    return narrow((long) a - b, line);
  }

  public static int multiply(int a, int b, int line) {
    return narrow((long) a * b, line);
  }

  public static long add(long a, long b, int line) {
    overflows[line] |= ((a ^ (a + b)) & (b ^ (a + b))) < 0;
    return a + b;
  }

  public static long multiply(long a, long b, int line) {
    overflows[line] |= java.lang.Math.multiplyHigh(a, b) != (a * b) >> 63;
    return a * b;
  }

  public static void main(String[] arguments) throws Throwable {
    java.lang.Runtime.getRuntime().addShutdownHook(new java.lang.Thread(new ArchiveCoverage()));
    java.lang.Thread timer = new java.lang.Thread() {
      @Override
      public void run() {
        try {
          sleep(Long.parseLong(java.lang.System.getenv("ARCHIVE_STOP_MS")));
        } catch (InterruptedException e) {
          return;
        }
        java.lang.System.exit(124);
      }
    };
    timer.setDaemon(true);
    Method main = new ArchiveCoverage().loadClass(java.lang.System.getenv("ARCHIVE_CLASS")).getMethod("main", String[].class);
    main.setAccessible(true);
    timer.start();
    try {
      main.invoke(null, (Object) arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  // The shutdown hook.
  @Override
  public void run() {
    try (PrintStream out = new PrintStream(new FileOutputStream("archive-coverage.txt"))) {
      for (int line = 1; line < counts.length; line++) {
        if (counts[line] > 0) {
          out.println(new StringBuilder().append(line).append(' ').append(counts[line]).append(" 0 ").append(overflows[line]));
        }
      }
    } catch (IOException e) {
      // the run then has no coverage
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    if (name.startsWith("java.") || name.startsWith("jdk.") || name.equals("ArchiveCoverage")) {
      return super.loadClass(name, resolve);
    }
    try (InputStream in = getSystemResourceAsStream(name.replace('.', '/').concat(".class"))) {
      ClassNode node = new ClassNode();
      new ClassReader(in).accept(node, 0);
      if (!source.equals(node.sourceFile)) {
        return super.loadClass(name, resolve);
      }
      for (MethodNode method : node.methods) {
        addCounters(method);
      }
      ClassWriter writer = new ClassWriter(0);
      node.accept(writer);
      byte[] code = writer.toByteArray();
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private static void addCounters(MethodNode method) {
    method.maxStack++;
    int line = 0;
    boolean counted = true;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LineNumberNode) {
        line = ((LineNumberNode) instruction).line;
        counted = false;
      } else if (!counted && instruction.getOpcode() >= 0) {
        if (instruction.getOpcode() == Opcodes.NEW) { // stack frames refer to it by its label
          method.instructions.insert(instruction, call("count", "(I)V", line));
        } else {
          method.instructions.insertBefore(instruction, call("count", "(I)V", line));
        }
        counted = true;
      }
      InsnList checked = checked(instruction.getOpcode(), line);
      if (checked != null) {
        method.instructions.insert(instruction, checked);
        method.instructions.remove(instruction);
      }
    }
  }

  private static InsnList checked(int opcode, int line) {
    switch (opcode) {
      case Opcodes.IADD: return call("add", "(III)I", line);
      case Opcodes.ISUB: return call("subtract", "(III)I", line);
      case Opcodes.IMUL: return call("multiply", "(III)I", line);
      case Opcodes.LADD: return call("add", "(JJI)J", line);
      case Opcodes.LMUL: return call("multiply", "(JJI)J", line);
      case Opcodes.L2I: return call("narrow", "(JI)I", line);
      default: return null;
    }
  }

  private static InsnList call(String name, String type, int line) {
    InsnList list = new InsnList();
    list.add(new LdcInsnNode(line));
    list.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "ArchiveCoverage", name, type, false));
    return list;
  }
}
