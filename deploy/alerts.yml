# Prometheus rules, for a scrape job named hanoi-bot.
groups:
  - name: hanoi-bot
    rules:
      - alert: HanoiBotDown
        expr: up{job="hanoi-bot"} == 0
        for: 5m
        annotations:
          summary: The bot cannot be reached.
      - alert: HanoiBotUnhealthy
        expr: hanoi_healthy == 0
        for: 5m
        annotations:
          summary: The gateway, the database, the workers or the publisher is down. See /healthz.
      - alert: HanoiCommandFailing # for a command that is used too seldom to set off the alert on all requests
        expr: >
          sum by (command) (increase(hanoi_requests_total{outcome=~"failed|too late"}[1h])) > 1.5
          unless sum by (command) (increase(hanoi_requests_total{outcome="ok"}[1h])) > 0
        annotations:
          summary: "{{ $labels.command }} has failed more than once in the last hour, and never worked."
      - alert: HanoiDatabaseAway
        expr: hanoi_posts_waiting != hanoi_posts_waiting # true only of NaN
        for: 5m
        annotations:
          summary: The bot is not connected, or its database is not answering.
      - alert: HanoiMembersGoUnanswered
        expr: sum(increase(hanoi_requests_total{outcome=~"failed|too late"}[10m])) > 5
        annotations:
          summary: Members go unanswered.
      - alert: HanoiAnswerSetAside
        expr: hanoi_answers_set_aside > 0
        annotations:
          summary: An answer could not be marked, and does not count yet. See the log.
      - alert: HanoiPostStuck
        expr: hanoi_oldest_post_age_seconds > 1800
        annotations:
          summary: A post has been due for half an hour.
