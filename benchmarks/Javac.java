import com.sun.source.util.JavacTask;
import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

/** Reads a project a line, as names and Base64 texts in turn, and prints its first error's file, line and code. */
public class Javac {
    public static void main(String[] args) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        JavaFileManager files = compiler.getStandardFileManager(null, null, null);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            String[] words = line.split(" ");
            List<JavaFileObject> sources = new ArrayList<>();
            for (int at = 0; at < words.length; at += 2) sources.add(source(words[at], words[at + 1]));
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            JavacTask task = (JavacTask) compiler.getTask(null, files, found, List.of("-proc:none"), null, sources);
            task.parse();
            if (firstError(found).isEmpty()) task.analyze();
            System.out.println(firstError(found));
        }
    }

    static String firstError(DiagnosticCollector<JavaFileObject> found) {
        return found.getDiagnostics().stream()
            .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
            .map(each -> each.getSource().getName().substring(1) + " " + each.getLineNumber() + " " + each.getCode())
            .findFirst().orElse("");
    }

    static JavaFileObject source(String name, String encoded) {
        return new SimpleJavaFileObject(URI.create("text:///" + name), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8);
            }

            /** Exports rename files, so kc does not ask that a public class have its file's name. */
            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return !simpleName.contains("-");
            }
        };
    }
}
