plugins {
    // Not needed for Error Prone. It adds the tasks that fix and baseline, and a check that reads all projects at once.
    id("dev.cachelint") version "0.2.0"
}

// 2.42.0 is the last Error Prone that runs on JDK 17.
val errorProne = if (JavaVersion.current() >= JavaVersion.VERSION_21) "2.53.0" else "2.42.0"

subprojects {
    apply(plugin = "java-library")

    dependencies {
        "annotationProcessor"("com.google.errorprone:error_prone_core:$errorProne")
        "annotationProcessor"("dev.cachelint:cache-lint-errorprone:0.2.0")
        "annotationProcessor"("org.projectlombok:lombok:1.18.48")
        "compileOnly"("org.projectlombok:lombok:1.18.48")
    }

    tasks.named<JavaCompile>("compileJava") {
        options.compilerArgs.addAll(
            listOf(
                "-XDcompilePolicy=simple",
                "--should-stop=ifError=FLOW",
                "-XDaddTypeAnnotationsToSymbol=true",
                "-Xmaxwarns", "10000",
                "-Xplugin:ErrorProne -XepDisableAllChecks -Xep:CacheLint",
            )
        )
        // Error Prone reaches into javac's packages.
        options.isFork = true
        options.forkOptions.jvmArgs = rootProject.file(".mvn/jvm.config").readLines().map { it.replace(' ', '=') }
        // The checks find less in a part of a project.
        options.isIncremental = false
        // Or the task stays up to date when only these change.
        inputs.files(rootProject.files("cache-lint.properties", "cache-lint.baseline"))
    }
}

project(":store").dependencies {
    "api"("org.springframework.data:spring-data-redis:3.5.6")
}

project(":catalog").dependencies {
    "implementation"(project(":store"))
}
