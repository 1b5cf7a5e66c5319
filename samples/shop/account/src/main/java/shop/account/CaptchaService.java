package shop.account;

import java.security.SecureRandom;
import org.springframework.stereotype.Service;
import shop.common.RedisStore;
import shop.common.Seconds;

/** A captcha's five minutes are a promise to the customer, so their fixed length is no fault. */
@Service
public class CaptchaService {
    private final SecureRandom random = new SecureRandom();
    private final RedisStore redis;

    public CaptchaService(RedisStore redis) {
        this.redis = redis;
    }

    public String issue(String phone) {
        String code = String.format("%06d", random.nextInt(1_000_000));
        redis.put("captcha:" + phone, code, 5 * Seconds.MINUTE);
        return code;
    }

    public boolean verify(String phone, String code) {
        return code.equals(redis.take("captcha:" + phone));
    }
}
