// Writes the table of the JDK's declarations. With JDK 25:
//     java scripts/JdkTable.java > kc_core/java/libraries/jdk.txt

import java.lang.reflect.*;
import java.lang.reflect.Type;

/** The packages whose classes are declared in full. Of the others, only the classes' names are listed. */
static final Set<String> DECLARED = Set.of(
    "java.lang", "java.util", "java.util.function", "java.util.stream", "java.util.regex", "java.io", "java.math",
    "java.text", "java.nio.file", "java.time");
static final List<String> ALSO_DECLARED = List.of(
    "java.nio.charset.Charset", "java.nio.charset.StandardCharsets", "java.time.format.DateTimeFormatter",
    "java.time.temporal.ChronoUnit", "java.util.concurrent.ThreadLocalRandom", "java.util.concurrent.TimeUnit",
    "java.util.concurrent.Callable", "java.util.concurrent.atomic.AtomicInteger",
    "java.util.concurrent.atomic.AtomicLong", "java.util.concurrent.atomic.AtomicBoolean",
    "java.util.concurrent.atomic.AtomicReference");
/** Large, and of no use in a first year. */
static final Pattern LEFT_OUT = Pattern.compile(
    "Unicode|Module|Process|Stack(Walker|Trace)|ClassLoader|Object(Input|Output|Stream)|Spliterators|Gatherer"
    + "|Piped|ResourceBundle|ServiceLoader|Permission|SecurityManager|ScopedValue|StableValue|Collat|Watch|Offset");

void main() throws Exception {
    var names = new TreeMap<String, TreeSet<String>>();
    var declared = new TreeMap<String, Class<?>>();
    for (Class<?> type : publicClasses()) {
        names.computeIfAbsent(type.getPackageName(), _ -> new TreeSet<>()).add(withoutPackage(type));
        boolean isWanted = DECLARED.contains(type.getPackageName()) && !LEFT_OUT.matcher(type.getName()).find();
        if (isWanted || ALSO_DECLARED.contains(type.getName())) declare(type, declared);
    }
    IO.println("# Written by scripts/JdkTable.java from JDK " + Runtime.version().feature() + ".");
    names.forEach((name, classes) -> {
        boolean isBase = Object.class.getModule().getPackages().contains(name);
        IO.println("package " + name + (isBase ? " base: " : ": ") + String.join(" ", classes));
    });
    for (Class<?> type : declared.values()) {
        IO.println("\n" + header(type));
        for (String member : members(type)) IO.println("  " + member);
    }
}

List<Class<?>> publicClasses() throws Exception {
    var found = new ArrayList<Class<?>>();
    for (Module module : ModuleLayer.boot().modules()) {
        Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", module.getName());
        for (Path file : Files.walk(root).toList()) {
            String name = root.relativize(file).toString().replace('/', '.');
            if (!name.matches("javax?\\..*\\.class")) continue;
            Class<?> type = Class.forName(module, name.substring(0, name.length() - ".class".length()));
            if (type != null && module.isExported(type.getPackageName()) && isVisible(type)) found.add(type);
        }
    }
    return found;
}

boolean isVisible(Class<?> type) {
    return type == null || Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass());
}

void declare(Class<?> type, Map<String, Class<?>> declared) {
    declared.put(type.getCanonicalName(), type);
    for (Type parent : supertypes(type)) declare(raw(parent), declared);
}

Class<?> raw(Type type) {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
}

/** A supertype that is not public gives way to its own, as AbstractStringBuilder does. */
List<Type> supertypes(Class<?> type) {
    var direct = new ArrayList<>(List.of(type.getGenericInterfaces()));
    if (type.getSuperclass() != null) direct.addFirst(type.getGenericSuperclass());
    return direct.stream()
        .flatMap(parent -> isVisible(raw(parent)) ? Stream.of(parent) : supertypes(raw(parent)).stream())
        .distinct().toList();
}

String header(Class<?> type) {
    String kind = type.isInterface() ? "interface" : type.isEnum() ? "enum" : "class";
    int shown = type.isInterface() || type.isEnum() ? 0 : Modifier.FINAL | Modifier.ABSTRACT;
    return type.getCanonicalName() + variables(type.getTypeParameters()) + " " + modifiers(type.getModifiers() & shown)
        + kind + listed(" extends ", supertypes(type), ", ", "");
}

List<String> members(Class<?> type) throws Exception {
    var lines = new ArrayList<String>();
    for (Field field : type.getDeclaredFields()) if (isVisible(field)) lines.add(field(field));
    var methods = new TreeMap<String, String>();
    for (var constructor : type.getDeclaredConstructors()) {
        if (isVisible(constructor)) methods.put(" " + constructor, callable(constructor, "new"));
    }
    for (Class<?> from = type; from == type || !isVisible(from); from = from.getSuperclass()) {
        for (Method method : from.getDeclaredMethods()) {
            if (!isVisible(method)) continue;
            String head = spelled(method.getGenericReturnType()) + " " + method.getName();
            String key = method.getName() + Arrays.toString(method.getParameterTypes());
            methods.putIfAbsent(key, callable(method, head));
        }
    }
    lines.addAll(methods.values());
    return lines;
}

boolean isVisible(Member member) {
    return (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0 && !member.isSynthetic();
}

String field(Field field) throws Exception {
    String line = modifiers(field.getModifiers()) + (field.isEnumConstant() ? "enum " : "")
        + spelled(field.getGenericType()) + " " + field.getName();
    int constant = Modifier.PUBLIC | Modifier.STATIC | Modifier.FINAL;
    boolean variesByMachine = field.getDeclaringClass() == File.class;
    if ((field.getModifiers() & constant) != constant || !field.getType().isPrimitive() || variesByMachine) return line;
    return line + " = " + switch (field.get(null)) {
        case Character code -> (int) code;
        case Float number -> (double) number;
        case Object value -> value;
    };
}

String callable(Executable callable, String head) {
    boolean inInterface = callable.getDeclaringClass().isInterface();
    String variables = variables(callable.getTypeParameters());
    String parameters = listed("", List.of(callable.getGenericParameterTypes()), ", ", "");
    return modifiers(callable.getModifiers() & ~(inInterface ? Modifier.ABSTRACT : 0))
        + (callable instanceof Method method && method.isDefault() ? "default " : "")
        + (variables.isEmpty() ? "" : variables + " ") + head
        + "(" + (callable.isVarArgs() ? parameters.replaceAll("\\[]$", "...") : parameters) + ")"
        + listed(" throws ", List.of(callable.getGenericExceptionTypes()), ", ", "");
}

String modifiers(int bits) {
    String words = Modifier.toString(bits & (Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT));
    return words.isEmpty() ? "" : words + " ";
}

String variables(TypeVariable<?>[] variables) {
    if (variables.length == 0) return "";
    return Stream.of(variables)
        .map(variable -> variable.getName() + bounds(" extends ", variable.getBounds()))
        .collect(Collectors.joining(", ", "<", ">"));
}

String bounds(String word, Type[] bounds) {
    return Arrays.equals(bounds, new Type[] {Object.class}) ? "" : listed(word, List.of(bounds), " & ", "");
}

String listed(String before, List<Type> types, String between, String after) {
    return types.isEmpty() ? "" : types.stream().map(this::spelled).collect(Collectors.joining(between, before, after));
}

String spelled(Type type) {
    return switch (type) {
        case Class<?> array when array.isArray() -> spelled(array.getComponentType()) + "[]";
        case Class<?> plain -> plain.getCanonicalName().replaceAll("^java\\.(lang|util)\\.(?=[A-Z])", "");
        case GenericArrayType array -> spelled(array.getGenericComponentType()) + "[]";
        case ParameterizedType generic ->
            spelled(generic.getRawType()) + listed("<", List.of(generic.getActualTypeArguments()), ", ", ">");
        case WildcardType any -> "?" + bounds(" extends ", any.getUpperBounds()) + bounds(" super ", any.getLowerBounds());
        default -> type.getTypeName();
    };
}

String withoutPackage(Class<?> type) {
    return type.getCanonicalName().substring(type.getPackageName().length() + 1);
}
