import java.io.*;
import java.lang.reflect.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.*;
import javax.tools.*;

/**
 * Compiles units in memory and calls their first methods. Reads lines of `unit NAME ARITY TEXT` and `call MILLISECONDS
 * VALUES`, with text in hexadecimal, and writes a line of JSON for each unit.
 */
public class Judge {
    record Unit(String className, String method, int arity, String text, List<String> calls) {}

    static final int BATCH = 400;
    static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "99999", "-XDshould-stop.ifError=FLOW");
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

    public static void main(String[] unused) throws Exception {
        PrintStream answers = System.out;
        List<Unit> units = new ArrayList<>();
        for (String line : new String(System.in.readAllBytes(), StandardCharsets.US_ASCII).split("\n")) {
            String[] words = line.split(" ", 4);
            if (words[0].equals("unit")) {
                units.add(new Unit("U" + units.size(), text(words[1]), Integer.parseInt(words[2]), text(words[3]), new ArrayList<>()));
            } else {
                units.get(units.size() - 1).calls.add(line.substring("call ".length()));
            }
        }
        for (int start = 0; start < units.size(); start += BATCH) {
            List<Unit> batch = units.subList(start, Math.min(start + BATCH, units.size()));
            Map<String, String> errors = new HashMap<>();
            Map<String, ByteArrayOutputStream> classes = compile(batch, errors);
            for (Unit unit : batch) {
                List<String> results = new ArrayList<>();
                for (String call : errors.containsKey(unit.className) ? List.<String>of() : unit.calls) {
                    results.add(run(unit, classes, new ArrayDeque<>(List.of(call.split(" ")))));
                }
                answers.println("{\"error\":" + json(errors.get(unit.className)) + ",\"calls\":" + results + "}");
            }
        }
        answers.flush();
        Runtime.getRuntime().halt(0);
    }

    /** javac writes nothing while any unit has an error, so those are set aside until the rest go through. */
    static Map<String, ByteArrayOutputStream> compile(List<Unit> units, Map<String, String> errors) {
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
            List<JavaFileObject> sources = units.stream().filter(u -> !errors.containsKey(u.className)).map(Judge::source).toList();
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            if (sources.isEmpty() || JAVAC.getTask(null, memory, found, OPTIONS, null, sources).call()) {
                return classes;
            }
            int before = errors.size();
            for (var diagnostic : found.getDiagnostics()) {
                if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                    errors.putIfAbsent(diagnostic.getSource().getName().substring(1), diagnostic.getMessage(Locale.ROOT));
                }
            }
            if (errors.size() == before) {
                throw new IllegalStateException("javac failed without naming a unit");
            }
        }
    }

    static JavaFileObject source(Unit unit) {
        return new SimpleJavaFileObject(URI.create("memory:/" + unit.className), JavaFileObject.Kind.SOURCE) {
            public CharSequence getCharContent(boolean lenient) {
                return "import java.util.*; import java.io.*; class " + unit.className + " {" + unit.text + "\n}";
            }
        };
    }

    @SuppressWarnings({"deprecation", "removal"})
    static String run(Unit unit, Map<String, ByteArrayOutputStream> classes, Deque<String> words) throws Exception {
        ClassLoader fresh = new ClassLoader() { // so that static fields start anew
            protected Class<?> findClass(String name) {
                byte[] code = classes.get(name).toByteArray();
                return defineClass(name, code, 0, code.length);
            }
        };
        Class<?> owner = fresh.loadClass(unit.className);
        Method method = Stream.of(owner.getDeclaredMethods())
            .filter(m -> m.getName().equals(unit.method) && m.getParameterCount() == unit.arity).findFirst().get();
        method.setAccessible(true);
        long milliseconds = Long.parseLong(words.pop());
        Object[] arguments = Stream.of(method.getGenericParameterTypes()).map(type -> read(type, words)).toArray();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        String[] answer = {null};
        Thread thread = new Thread(() -> {
            try {
                Object result = method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instance(owner), arguments);
                answer[0] = "\"result\":" + json(result) + ",\"after\":" + json(arguments);
            } catch (ReflectiveOperationException | ExceptionInInitializerError failure) {
                answer[0] = "\"exception\":" + json(failure.getCause().getClass().getSimpleName());
            }
        });
        thread.start();
        thread.join(milliseconds);
        if (thread.isAlive() || answer[0].equals("\"exception\":" + json("OutOfMemoryError"))) {
            thread.stop();
            thread.join();
            return "{\"endless\":true}";
        }
        return "{" + answer[0] + ",\"printed\":" + json(printed.toString(StandardCharsets.UTF_8)) + "}";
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
