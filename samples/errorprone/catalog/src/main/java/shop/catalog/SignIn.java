package shop.catalog;

import lombok.RequiredArgsConstructor;
import shop.store.RedisUtil;

/** These TTLs are deadlines, so they are right to be fixed. */
@RequiredArgsConstructor
public class SignIn {
    private final RedisUtil redis;

    public void sendCaptcha(String phone, String code) {
        redis.set("captcha:" + phone, code, 300);
    }

    public void openSession(String token, String user) {
        redis.set("session:" + token, user);
        redis.expire("session:" + token, 1800); // expect: NonAtomicExpire
    }
}
