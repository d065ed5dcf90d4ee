import java.io.*;
import java.lang.reflect.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.*;
import javax.tools.*;

/**
 * Compiles code in memory and runs it. Reads these lines, with text in hexadecimal, and writes a line of JSON for each
 * unit or project:
 *
 *   unit NAME ARITY TEXT         followed by lines of   call MILLISECONDS VALUES
 *   project NAME TEXT NAME ...   followed by lines of   main MILLISECONDS CLASS INPUT FILE TEXT FILE ...
 */
@SuppressWarnings({"deprecation", "removal"})
public class Judge {
    /** `name` is that of a unit's class, and the folder of a project's files. A project has no `method`. */
    record Job(String name, String method, int arity, Map<String, String> files, List<String> runs) {}

    /** Stands for `System.exit`. What is printed after it, as by a `finally`, does not count. */
    static class Exit extends Error {}

    /** Keeps the code that is judged from changing files, using the network, starting processes or ending this one. */
    static class Guard extends SecurityManager {
        final Thread judge = Thread.currentThread();
        volatile String ending;
        ByteArrayOutputStream printed;

        public void checkPermission(java.security.Permission asked) {
            boolean changes = asked instanceof FilePermission && !asked.getActions().startsWith("read");
            if ((changes && Thread.currentThread() != judge) || asked instanceof java.net.SocketPermission) {
                throw new SecurityException(asked.toString());
            }
        }

        public void checkExit(int status) {
            if (Thread.currentThread() != judge) {
                ending = ending != null ? ending : "{\"exit\":" + status + "," + printed() + "}";
                throw new Exit();
            }
        }

        String printed() {
            return "\"printed\":" + json(printed.toString(StandardCharsets.UTF_8));
        }
    }

    /** Input that comes a line at a time, as when it is typed. */
    static class Terminal extends ByteArrayInputStream {
        Terminal(String typed) {
            super(typed.getBytes(StandardCharsets.UTF_8));
        }

        public int read(byte[] into, int start, int most) {
            int end = pos;
            while (end < count && buf[end++] != '\n') {}
            return super.read(into, start, Math.min(most, Math.max(end - pos, 1)));
        }

        public int available() {
            return 0;
        }
    }

    interface Action {
        String run() throws ReflectiveOperationException;
    }

    static final Guard GUARD = new Guard();
    static final PrintStream ERRORS = System.err;
    static final int BATCH = 400;
    static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "99999", "-XDshould-stop.ifError=FLOW");
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

    public static void main(String[] unused) throws Exception {
        PrintStream answers = System.out;
        List<Job> jobs = read(new String(System.in.readAllBytes(), StandardCharsets.US_ASCII));
        System.setSecurityManager(GUARD);
        for (int start = 0, end; start < jobs.size(); start = end) {
            end = start + 1; // the classes of two projects may have one name, so only units are compiled together
            while (end < Math.min(start + BATCH, jobs.size()) && jobs.get(start).method != null && jobs.get(end).method != null) {
                end++;
            }
            Map<String, String> errors = new HashMap<>();
            Map<String, ByteArrayOutputStream> classes = compile(jobs.subList(start, end), errors);
            for (Job job : jobs.subList(start, end)) {
                List<String> results = new ArrayList<>();
                for (String run : errors.containsKey(job.name) ? List.<String>of() : job.runs) {
                    Deque<String> words = new ArrayDeque<>(List.of(run.split(" ")));
                    long milliseconds = Long.parseLong(words.pop());
                    ClassLoader loader = fresh(classes);
                    Action action = job.method == null ? main(loader, words) : call(job, loader, words);
                    List<Path> written = writeFiles(words);
                    results.add(watch(action, milliseconds));
                    for (Path file : written) {
                        Files.delete(file);
                    }
                }
                answers.println("{\"error\":" + json(errors.get(job.name)) + ",\"calls\":" + results + "}");
            }
        }
        answers.flush();
        Runtime.getRuntime().halt(0);
    }

    static List<Job> read(String input) {
        List<Job> jobs = new ArrayList<>();
        for (String line : input.lines().toList()) {
            String[] words = line.split(" ");
            String name = "U" + jobs.size();
            Map<String, String> files = new LinkedHashMap<>();
            if (words[0].equals("unit")) {
                files.put(name + ".java", "import java.util.*; import java.util.stream.*; import java.io.*; class " + name + " {" + text(words[3]) + "\n}");
                jobs.add(new Job(name, text(words[1]), Integer.parseInt(words[2]), files, new ArrayList<>()));
            } else if (words[0].equals("project")) {
                for (int at = 1; at < words.length; at += 2) {
                    files.put(text(words[at]), text(words[at + 1]));
                }
                jobs.add(new Job(name, null, 0, files, new ArrayList<>()));
            } else {
                jobs.get(jobs.size() - 1).runs.add(line.split(" ", 2)[1]);
            }
        }
        return jobs;
    }

    /** javac writes nothing while any unit has an error, so those are set aside until the rest go through. */
    static Map<String, ByteArrayOutputStream> compile(List<Job> jobs, Map<String, String> errors) {
        Map<String, ByteArrayOutputStream> classes = new HashMap<>();
        JavaFileManager memory = new ForwardingJavaFileManager<>(FILES) {
            public JavaFileObject getJavaFileForOutput(Location at, String name, JavaFileObject.Kind kind, FileObject from) {
                return new SimpleJavaFileObject(URI.create("memory:/" + name), kind) {
                    public OutputStream openOutputStream() {
                        classes.put(name, new ByteArrayOutputStream());
                        return classes.get(name);
                    }
                };
            }
        };
        while (true) {
            List<JavaFileObject> sources = jobs.stream().filter(job -> !errors.containsKey(job.name)).flatMap(Judge::sources).toList();
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            if (sources.isEmpty() || JAVAC.getTask(null, memory, found, OPTIONS, null, sources).call()) {
                return classes;
            }
            int before = errors.size();
            for (var diagnostic : found.getDiagnostics()) {
                if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                    errors.putIfAbsent(diagnostic.getSource().getName().split("/")[1], diagnostic.getMessage(Locale.ROOT));
                }
            }
            if (errors.size() == before) {
                throw new IllegalStateException("javac failed without naming a unit");
            }
        }
    }

    /** A file's name need not be that of its public class, since exports often rename files. */
    static Stream<JavaFileObject> sources(Job job) {
        return job.files.entrySet().stream().map(file -> {
            URI place = URI.create("memory:/" + job.name + "/" + file.getKey().replaceAll("[^\\w./]", "_"));
            return new SimpleJavaFileObject(place, JavaFileObject.Kind.SOURCE) {
                public CharSequence getCharContent(boolean lenient) {
                    return file.getValue();
                }

                public boolean isNameCompatible(String name, Kind kind) {
                    return !name.contains("-info");
                }
            };
        });
    }

    /** So that static fields start anew. */
    static ClassLoader fresh(Map<String, ByteArrayOutputStream> classes) {
        return new ClassLoader() {
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!classes.containsKey(name)) {
                    throw new ClassNotFoundException(name);
                }
                byte[] code = classes.get(name).toByteArray();
                return defineClass(name, code, 0, code.length);
            }
        };
    }

    static Action call(Job unit, ClassLoader loader, Deque<String> words) throws Exception {
        Class<?> owner = loader.loadClass(unit.name);
        Method method = Stream.of(owner.getDeclaredMethods())
            .filter(m -> m.getName().equals(unit.method) && m.getParameterCount() == unit.arity).findFirst().get();
        method.setAccessible(true);
        Object[] arguments = Stream.of(method.getGenericParameterTypes()).map(type -> read(type, words)).toArray();
        return () -> {
            Object result = method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instance(owner), arguments);
            return "\"result\":" + json(result) + ",\"after\":" + json(arguments);
        };
    }

    static Action main(ClassLoader loader, Deque<String> words) throws Exception {
        Method main = loader.loadClass(text(words.pop())).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        System.setIn(new Terminal(text(words.pop())));
        return () -> "\"result\":" + json(main.invoke(null, (Object) new String[0]));
    }

    /** Into the working folder, whatever folder their names give. */
    static List<Path> writeFiles(Deque<String> words) throws IOException {
        List<Path> written = new ArrayList<>();
        while (!words.isEmpty()) {
            written.add(Files.writeString(Path.of(text(words.pop())).getFileName(), text(words.pop())));
        }
        return written;
    }

    static String watch(Action action, long milliseconds) throws InterruptedException {
        GUARD.ending = null;
        GUARD.printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(GUARD.printed, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        String[] answer = {null};
        Thread thread = new Thread(() -> {
            try {
                answer[0] = action.run();
            } catch (ReflectiveOperationException | ExceptionInInitializerError failure) {
                Throwable thrown = failure instanceof InvocationTargetException ? failure.getCause() : failure;
                answer[0] = "\"exception\":" + json(thrown.getClass().getSimpleName());
            }
        });
        thread.start();
        thread.join(milliseconds);
        boolean isEndless = thread.isAlive() || ("\"exception\":" + json("OutOfMemoryError")).equals(answer[0]);
        while (thread.isAlive()) {
            thread.stop();
            thread.join(50);
        }
        System.setErr(ERRORS);
        return GUARD.ending != null ? GUARD.ending : isEndless ? "{\"endless\":true}" : "{" + answer[0] + "," + GUARD.printed() + "}";
    }

    static Object instance(Class<?> owner) throws ReflectiveOperationException {
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    static String text(String word) {
        StringBuilder text = new StringBuilder();
        for (int at = 1; at < word.length(); at += 4) {
            text.append((char) Integer.parseInt(word, at, at + 4, 16));
        }
        return text.toString().intern();
    }

    static Object read(Type type, Deque<String> words) {
        String word = words.pop();
        if (word.equals("null")) {
            return null;
        }
        if (type instanceof ParameterizedType generic) {
            Type[] inner = generic.getActualTypeArguments();
            String name = generic.getRawType().getTypeName();
            Set<Object> keys = name.contains("Tree") ? new TreeSet<>() : name.contains("Linked") ? new LinkedHashSet<>() : new HashSet<>();
            Collection<Object> items = name.endsWith("Set") ? keys : new ArrayList<>();
            Map<Object, Object> entries = name.contains("Tree") ? new TreeMap<>() : name.contains("Linked") ? new LinkedHashMap<>() : new HashMap<>();
            for (int left = Integer.parseInt(word); left > 0; left--) {
                if (inner.length == 2) {
                    entries.put(read(inner[0], words), read(inner[1], words));
                } else {
                    items.add(read(inner[0], words));
                }
            }
            return inner.length == 2 ? entries : items;
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isArray()) {
            Object array = Array.newInstance(plain.getComponentType(), Integer.parseInt(word));
            for (int at = 0; at < Array.getLength(array); at++) {
                Array.set(array, at, read(plain.getComponentType(), words));
            }
            return array;
        }
        return switch (plain.getSimpleName().toLowerCase()) {
            case "int", "integer" -> Integer.valueOf(word);
            case "long" -> Long.valueOf(word);
            case "short" -> Short.valueOf(word);
            case "byte" -> Byte.valueOf(word);
            case "double" -> Double.valueOf(word);
            case "float" -> Float.valueOf(word);
            case "boolean" -> Boolean.valueOf(word);
            case "char", "character" -> text(word).charAt(0);
            case "stringbuilder" -> new StringBuilder(text(word));
            default -> text(word);
        };
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static String json(Object value) {
        Comparator<Object> natural = Comparator.nullsFirst((a, b) -> ((Comparable) a).compareTo(b));
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return Double.isFinite(number) ? "" + number : json("" + number);
        } else if (value instanceof CharSequence || value instanceof Character) {
            return value.toString().chars().mapToObj(c -> "\\u" + Integer.toHexString(0x10000 | c).substring(1))
                .collect(Collectors.joining("", "\"", "\""));
        } else if (value instanceof Map<?, ?> map) {
            return json(map.keySet().stream().sorted(natural).map(key -> new Object[] {key, map.get(key)}).toArray());
        } else if (value instanceof Collection<?> items) {
            return json((items instanceof Set ? items.stream().sorted(natural) : items.stream()).toArray());
        } else if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value)).mapToObj(at -> json(Array.get(value, at))).toList().toString();
        }
        return String.valueOf(value);
    }
}
