pluginManagement {
    repositories {
        // Or your company's repository.
        mavenLocal()
    }
}

dependencyResolutionManagement {
    repositories {
        mavenLocal()
        mavenCentral()
    }
}

rootProject.name = "errorprone-shop"
include("store", "catalog")
