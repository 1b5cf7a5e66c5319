package dev.cachelint.bookshop;

import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BookController {
    private final Books books;

    BookController(Books books) {
        this.books = books;
    }

    @GetMapping("/books/{id}")
    ResponseEntity<Books.Book> find(@PathVariable long id) {
        return ResponseEntity.of(books.find(id));
    }

    @PutMapping("/books/{id}")
    void rename(@PathVariable long id, @RequestParam String title) {
        books.rename(id, title);
    }
}
