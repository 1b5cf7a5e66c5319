package shop.account;

import java.util.UUID;
import org.springframework.stereotype.Service;
import shop.common.RedisStore;
import shop.common.Seconds;

/** A token lasts exactly one hour: the same call and constant as a cached product, but a deadline. */
@Service
public class SignInService {
    private final RedisStore redis;
    private final CaptchaService captchas;

    public SignInService(RedisStore redis, CaptchaService captchas) {
        this.redis = redis;
        this.captchas = captchas;
    }

    public String signIn(String phone, String code) {
        if (!captchas.verify(phone, code)) {
            throw new IllegalArgumentException("The code is wrong or has expired");
        }
        String token = UUID.randomUUID().toString();
        redis.put("token:" + token, phone, Seconds.HOUR);
        return token;
    }
}
