import random
import re
import string
from urllib.parse import quote

import pytest

from linksift._secrets import has_secret, is_one_time, mask, one_time
from linksift.online import probe

KEY, HEX = "k7Qw2Zr9Lm4Xv8Tb1Nc6", "9f2c4e7a1b8d3f605c9e2a7b4d1f8c36"
UUID = "3b1f8c2e-7a4d-4e9b-a6c1-5d2f9e8b7a30"
TAKE_OVER = [
    f"a.test/auth/confirm?token_hash=pkce_{HEX}&type=email",  # Supabase
    f"a.test/__/auth/action?mode=verifyEmail&oobCode={KEY}",  # Firebase
    f"a.test/u/reset-password?ticket={KEY}#",  # Auth0
    f"a.okta.com/signin/reset-password/{KEY}",
    f"a.test/sign-in?__clerk_ticket={KEY}",
    f"a.test/users/password/edit?reset_password_token={KEY}",  # Devise
    f"a.test/accounts/reset/MQ/cb4x2a-{HEX}/",  # Django
    f"a.test/reset-password/{HEX}?email=ann%40a.test",  # Laravel
    f"a.test/wp-login.php?action=rp&key={KEY}&login=ann",
    f"github.com/password_reset/{KEY}",
    f"a.slack.com/z-app-12-34-{HEX}",
    f"a.test/session/email-login/{HEX}",  # Discourse
    f"a.test/#/reset-password/{KEY}",
    f"a.test/go?link={quote(f'https://b.test/?oobCode={KEY}', safe='')}",
]
ADMIT = [
    "a.test/?otp=482913",
    f"a.test/?ticket=ST-1-{KEY}",
    f"a.test/u/email-verification?ticket={KEY}",  # Auth0
    f"a.test/login?invitation={KEY}&organization=harbour",
    "a.test/confirmUser?user_name=ann&confirmation_code=482913",  # Cognito
    "a.test/verify?code=482913",
    f"a.okta.com/welcome/{KEY}",
    f"a.okta.com/tokens/{KEY}/verify",
    f"a.test/email/verify/1/{HEX}?expires=1767261600",  # Laravel
    f"a.test/accounts/confirm-email/MQ:1tSxQe:{KEY}/",  # allauth
    f"a.test/accounts/password/reset/key/1-cb4x2a-{HEX}/",
    f"a.test/user/reset/1/1767261600/{KEY}/login",  # Drupal
    f"a.test/passwords/{KEY}/edit",  # Rails
    "a.test/wp-activate.php?key=482913c4e7a1b8d3",
    "github.com/users/ann/emails/12/confirm_verification/48291377",
    f"gitlab.com/-/invites/{KEY}",
    f"join.slack.com/t/harbour/invite/enQt{KEY}",
    f"a.test/invitations/{UUID}/accept",
    f"a.test/index.php?action=activate&id={HEX}",
    f"a.us1.list-manage.com/subscribe/confirm?u={HEX}&id=1",
]
ACT = [
    f"a.us1.list-manage.com/unsubscribe?u={HEX}&id=1",
    "a.us1.list-manage.com/track/click?u=1&id=2&e=4e7a1b8d3f",
    f"u1.ct.sendgrid.net/wf/unsubscribe?upn={KEY}",
    f"url1.a.test/ls/click?upn={KEY}",
    f"a.test/hs/manage-preferences/unsubscribe?d={KEY}&v=3",  # HubSpot
    f"a.test/e3t/Ctc/{KEY}",
    f"substack.com/redirect/{UUID}?j=1",
    f"github.com/notifications/unsubscribe-auth/{KEY}",
    f"gitlab.com/-/sent_notifications/{HEX}/unsubscribe",
    f"a.test/unsubscribe/?uuid={UUID}",  # Ghost
    "a.test/optout?email=ann%40a.test",
    f"unsubscribe.a.test/?id={KEY}",
]
ALREADY_SECRET = [
    f"a.test/realms/a/login-actions/action-token?key={KEY}",  # Keycloak
    f"a.test/api/auth/callback/email?token={HEX}&email=ann%40a.test",  # NextAuth
    f"a.substack.com/action/disable_email?token={KEY}",
]
ORDINARY = [
    "a.test/docs/reset-password",
    "a.test/docs/auth/password-reset/ResetPasswordForEmail?view=aspnetcore-8.0",
    "a.test/api/auth/OAuth2Client",
    f"a.test/oauth2/auth?nonce={KEY}",
    f"github.com/ann/tide-auth/assets/12/{UUID}",
    "a.test/t/reset-password/482913",
    "a.test/hc/articles/360001234567-Reset-your-password",
    f"a.test/blog/how-to-verify-an-email-address-{HEX[:12]}",
    f"a.test/help/unsubscribe?hl=en&utm_campaign={KEY}#{KEY}",
    *(f"a.test/bugs?ticket={ticket}" for ticket in ("1234", "DOCS-1234", "INC0012345")),
    "a.test/settings?otp=true",
    "a.test/auth/confirm?token_hash=YOUR_TOKEN_HASH",
    f"a.test/login?client_id={KEY}&state={KEY}&ifkv={KEY}",
    f"a.test/{UUID}/login",
    f"a.test/img/verify/{HEX}.png",
    f"github.com/ann/verify/commit/{HEX}",
    f"github.com/ann/tides/tree/{HEX}/confirm",
    f"a.us1.list-manage.com/subscribe?u={HEX}&id=1",
    "coursera.org/verify/K7QW2ZR9LM4X",
]


@pytest.mark.parametrize("link", TAKE_OVER + ADMIT + ACT + ALREADY_SECRET)
def test_a_one_time_link_is_skipped_also_behind_a_redirect(server, link):
    server.routes["/short"] = (301, f"Location: https://{link}")
    direct, redirected = probe([f"https://{link}", server.at("/short")], reach_private=True)
    assert (direct.state, redirected.state, server.counts) == ("skipped", "skipped", {"/short": 1})
    assert ("one-time link" in redirected.message, redirected.final_url) == (True, server.at("/short"))


@pytest.mark.parametrize("link", TAKE_OVER + ADMIT)
def test_its_token_is_masked_and_is_an_error_only_if_it_takes_over_an_account(link):
    masked = mask(f"https://{link}")
    assert not any(token in masked for token in (KEY, HEX, UUID, "482913"))
    assert (mask(masked), has_secret(f"https://{link}")) == (masked, link in TAKE_OVER)


def test_a_token_is_masked_in_a_relative_link_and_in_a_message():
    assert mask(f"/confirm?token_hash={HEX}") == "/confirm?token_hash=***"
    assert mask(f"`https://a.test/invite/{KEY}` is dead") == "`https://a.test/invite/***` is dead"


@pytest.mark.parametrize("link", ORDINARY)
def test_an_ordinary_link_is_none(link):
    url = f"https://{link}"
    assert (is_one_time(url), has_secret(url), mask(url)) == (False, False, url)


@pytest.mark.parametrize("target", [f"/file?X-Amz-Signature={HEX}&jwt={KEY}", f"/article?error=no_cookies&code={UUID}"])
def test_a_redirect_to_an_address_that_was_signed_for_this_visit_is_followed(server, target):
    server.routes = {"/a": (302, f"Location: {target}"), target: (200,)}
    assert [each.state for each in probe([server.at("/a")], reach_private=True)] == ["alive"]


@pytest.mark.parametrize("alphabet", [string.hexdigits[:16], string.ascii_letters + string.digits + "-_"])
def test_random_tokens_are_told_from_words(alphabet):
    chance = random.Random(1)
    tokens = ["".join(chance.choices(alphabet, k=32)) for _ in range(300)]
    assert [token for token in tokens if not is_one_time(f"https://a.test/confirm/{token}")] == []


def test_the_shortcut_for_links_without_a_hint_changes_nothing(monkeypatch):
    patterns = " ".join([*one_time._ACTIONS, one_time._NAMES_A_ONE_TIME_TOKEN.pattern]).replace("\\b", "")
    words = sorted({*re.findall("[a-z]+", patterns), "login", "logon", "verify", "activate", "invite"})
    names = [*words, *(f"{first}_{second}" for first in words for second in words)]
    urls = [f"https://a.test/{name}/{KEY}?{name}={KEY}" for name in names]
    quickly = list(map(is_one_time, urls))
    monkeypatch.setattr(one_time, "_HINT", re.compile(""))
    assert list(map(is_one_time, urls)) == quickly
