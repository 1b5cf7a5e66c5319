create table book(id bigint primary key, title varchar not null) as select x, 'Book ' || x from system_range(1, 1000);
