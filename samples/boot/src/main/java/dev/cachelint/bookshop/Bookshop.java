package dev.cachelint.bookshop;

import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.EnableCaching;

/** An ordinary Spring Cache application. None of its code knows of the guard. */
@SpringBootApplication
@EnableCaching
public class Bookshop {}
