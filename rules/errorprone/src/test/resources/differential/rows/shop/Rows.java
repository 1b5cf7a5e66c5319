package shop;

interface Rows {
    String selectById(long id);
}
